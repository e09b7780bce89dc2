#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "model/checkpoints.h"
#include "report/run_data.h"
#include "training/checkpoint/append_log.h"

namespace outflank::training {

// The one small file, replaced last, that names all that belongs to a save. Names are relative to the run
// directory.
struct Manifest {
  static constexpr const char* kFileName = model::kManifestName;
  static constexpr const char* kPreviousFileName = model::kPreviousManifestName;  // the save before

  struct Checkpoint {
    std::string file;
    std::int64_t games = 0;
    double seconds = 0;
    bool milestone = false;
  };

  struct ReplayFile {
    std::string file;
    std::int64_t first = 0;  // the numbers of its examples, up to but not including `last`
    std::int64_t last = 0;
  };

  std::map<std::string, std::string> config;
  report::Totals totals;
  std::int64_t saves = 0;               // this one's number; 0 until there is one
  std::vector<Checkpoint> checkpoints;  // oldest first
  std::vector<ReplayFile> replay;
  std::int64_t replay_begin = 0;
  std::map<std::string, Extent> growing_files;  // as they were at the save

  static bool exists_in(const std::filesystem::path& directory);

  // Throws InputError if the directory holds no run, or if the file is damaged or newer (NewerFormat).
  static Manifest read(const std::filesystem::path& directory, const char* name = kFileName);
  void write(const std::filesystem::path& directory, const char* name = kFileName) const;

  [[nodiscard]] std::string optimizer_file() const;
  [[nodiscard]] std::string games_file() const;

  // What a run cannot go on without: the newest weights, the optimiser's state and the unfinished games.
  [[nodiscard]] std::vector<std::string> vital_files() const;

  // Those and the replay window: what it needs to go on exactly.
  [[nodiscard]] std::vector<std::string> needed_files() const;
};

}  // namespace outflank::training
