#pragma once

// How the commands that play get at trained models.

#include <filesystem>
#include <string>
#include <vector>

#include "cli/command.h"
#include "mcts/evaluator.h"
#include "model/device.h"

namespace outflank {

// --device, and the loading of models onto it.
class ModelLoader {
 public:
  void declare(Arguments& arguments);

  // Throws InputError if the device is unknown or absent. Call it before any work, with or without a model.
  void check() const;
  [[nodiscard]] Device device() const;

  // From a run directory (its newest weights), a checkpoint or an export. Throws InputError.
  [[nodiscard]] Model load(const std::filesystem::path& path) const;

  struct Kept {
    std::filesystem::path path;
    Model model;
  };

  // All of a run directory's kept checkpoints, oldest first. Any other path stands for itself.
  [[nodiscard]] std::vector<Kept> load_kept(const std::filesystem::path& path) const;

 private:
  std::string device_ = "auto";
};

}  // namespace outflank
