#pragma once

// What a MODEL stands for: a run directory, a checkpoint, an export, or `pretrained`. A run may be live, and
// pruning its checkpoints. All that loads throws InputError, naming the file.

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "model/evaluator.h"
#include "model/weights.h"

namespace outflank::model {

// What runs a loaded network. This one needs no LibTorch; TorchBackend adds GPUs and TorchScript.
class Backend {
 public:
  virtual ~Backend() = default;

  [[nodiscard]] virtual Model from_weights(const std::shared_ptr<const Weights>& weights) const;

  // `game` is for a file that does not name its own.
  [[nodiscard]] virtual Model from_torchscript(const std::filesystem::path& file,
                                               const std::optional<Game>& game) const;
};

// Whether there is anything to load, sound or not.
bool model_exists(const std::filesystem::path& model);

// Of a run, its newest weights. `game` is for a TorchScript file that does not name its own.
Model load_model(const std::filesystem::path& model, const Backend& backend = {},
                 const std::optional<Game>& game = {});
Weights load_weights(const std::filesystem::path& model);

struct KeptWeights {
  std::filesystem::path path;
  Weights weights;
};

// All that a run keeps, oldest first. Any other MODEL stands for itself.
std::vector<KeptWeights> load_kept_weights(const std::filesystem::path& model);

}  // namespace outflank::model
