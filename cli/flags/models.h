#pragma once

// How the commands that play get at trained models.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "model/evaluator.h"

namespace outflank::cli {

// --device, and the loading of models onto it.
class ModelLoader {
 public:
  void declare(Arguments& arguments);

  // Throws InputError if the device is unknown or absent. Call it before any work, with or without a model.
  void check() const;
  [[nodiscard]] const std::string& device_name() const { return device_; }

  // Any MODEL; see model::load_model(). `game` is the one that the flags name, if any. Throws InputError.
  [[nodiscard]] model::Model load(const std::filesystem::path& path,
                                  const std::optional<Game>& game = {}) const;

  struct Kept {
    std::filesystem::path path;
    model::Model model;
  };

  // All of a run directory's kept checkpoints, oldest first. Any other path stands for itself.
  [[nodiscard]] std::vector<Kept> load_kept(const std::filesystem::path& path,
                                            const std::optional<Game>& game = {}) const;

 private:
  std::string device_ = "auto";
};

}  // namespace outflank::cli
