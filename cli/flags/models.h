#pragma once

// How the commands that play get at trained models.

#include <filesystem>
#include <string>
#include <vector>

#include "cli/command.h"
#include "model/evaluator.h"
#include "model/torch/device.h"

namespace outflank::cli {

// --device, and the loading of models onto it.
class ModelLoader {
 public:
  void declare(Arguments& arguments);

  // Throws InputError if the device is unknown or absent. Call it before any work, with or without a model.
  void check() const;
  [[nodiscard]] model::Device device() const;

  // From a run directory (its newest weights), a checkpoint or an export. Throws InputError.
  [[nodiscard]] model::Model load(const std::filesystem::path& path) const;

  struct Kept {
    std::filesystem::path path;
    model::Model model;
  };

  // All of a run directory's kept checkpoints, oldest first. Any other path stands for itself.
  [[nodiscard]] std::vector<Kept> load_kept(const std::filesystem::path& path) const;

 private:
  std::string device_ = "auto";
};

}  // namespace outflank::cli
