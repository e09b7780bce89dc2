#pragma once

#include <filesystem>
#include <string>

#include "training/run_state.h"

namespace outflank {

// A run's files. A save writes only new files, then replaces the manifest, and only then removes what the
// manifest no longer names, so a kill at any moment leaves the last save whole.
class RunDirectory {
 public:
  static constexpr const char* kConfig = "config.yaml";
  static constexpr const char* kVersion = "version.txt";
  static constexpr const char* kLog = "train.log";
  static constexpr const char* kMetrics = "metrics.jsonl";
  static constexpr const char* kGames = "games.ggf";

  // Creates the directory or opens the run in it, and locks it. An existing run is not changed. Throws
  // InputError if another process is training there, or if the config is for another game or network.
  RunDirectory(std::filesystem::path path, const RunConfig& config);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const Manifest& manifest() const { return manifest_; }

  // Loads the last save, if there is one. Throws InputError, naming the file, if part of it is missing or
  // damaged.
  void restore(RunState& state) const;

  // Records the config and the version, and cuts the metrics and the sample games back to the last save.
  void begin(const std::string& version);

  // The last save of a budget is always a milestone.
  void save(const RunState& state, bool last);

 private:
  class Lock {
   public:
    explicit Lock(const std::filesystem::path& directory);
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock();

   private:
    int descriptor_;
  };

  [[nodiscard]] std::filesystem::path state_file(std::string_view part) const;
  void check_same_network() const;
  void save_replay(const ReplayWindow& replay);
  void save_weights(const RunState& state, bool last);
  std::vector<std::filesystem::path> forget_old_checkpoints();
  void remove_unnamed_files() const;

  std::filesystem::path path_;
  RunConfig config_;
  Lock lock_;
  Manifest manifest_;
};

}  // namespace outflank
