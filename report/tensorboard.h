#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

namespace outflank::report {

// A run's metrics as a TensorBoard event file, whose steps are the run's games.
class TensorBoardLog {
 public:
  static constexpr const char* kFolder = "tensorboard";

  // Starts a new file from the run's lines of metrics so far, and empties the older ones: after a kill they
  // may hold lines that the resumed run has taken back.
  TensorBoardLog(const std::filesystem::path& run_directory, const nlohmann::json& metrics);

  void add(const nlohmann::json& line) const;

 private:
  std::filesystem::path file_;
};

}  // namespace outflank::report
