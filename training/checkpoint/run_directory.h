#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "common/system.h"
#include "training/run_state.h"

namespace outflank::training {

// A run's files. A save writes only new files, then replaces the manifest, and only then removes what neither
// it nor the save before needs. So a kill at any moment leaves the last save whole, and damage to that leaves
// the one before.
class RunDirectory {
 public:
  static constexpr const char* kConfig = report::kConfigFile;
  static constexpr const char* kVersion = report::kVersionFile;
  static constexpr const char* kLog = "train.log";
  static constexpr const char* kMetrics = report::kMetricsFile;
  static constexpr const char* kGames = "games.ggf";

  // The sample of self-play games. GGF holds only Othello.
  static const char* games_file(const Game& game) {
    return game.traits().has_standard_records ? kGames : "games.pgn";
  }

  // Locks the directory, if there is one, and finds the save to go on from. Nothing is written until begin().
  // Throws InputError if another process is training there, if the files there are not a run's, or if the
  // config is for another game or network.
  RunDirectory(std::filesystem::path path, RunConfig config);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const Manifest& manifest() const { return manifest_; }

  // What was found damaged and what is done about it, a line each.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  // Loads the save, if there is one.
  void restore(RunState& state) const;

  // Brings an existing directory back to the save: damaged files are set aside, and the metrics and the
  // sample games are cut back.
  void mend();

  // Creates the directory or mends it, and records the config and what else the run now goes on with.
  void begin(const Machine& machine, std::map<std::string, Extent> inputs, const WarmUp& warm_up);

  // The last save of a budget is always a milestone.
  void save(const RunState& state, bool last);

 private:
  void lock();
  void keep_start_from();

  std::filesystem::path path_;
  RunConfig config_;
  std::optional<PathLock> lock_;
  Manifest manifest_;
  Manifest previous_;
  std::vector<std::string> notes_;
};

// Throws InputError, saying what can still be done, if a directory without manifests has a run's checkpoints.
void check_manifests_not_lost(const std::filesystem::path& directory);

}  // namespace outflank::training
