#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace outflank {

// How far a run has come, resumes included.
struct Totals {
  std::int64_t games = 0;
  std::int64_t steps = 0;
  std::int64_t simulations = 0;
  double seconds = 0;
  double examples_owed = 0;  // that have been played for, and that the learner has yet to draw
  double elo = 0;            // the ladder's latest estimate
};

// A run directory's run.json: the one small file, replaced last, that names all that belongs to the newest
// save.
struct Manifest {
  static constexpr const char* kFileName = "run.json";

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
  Totals totals;
  std::int64_t saves = 0;               // the newest is in state/, under this number
  std::vector<Checkpoint> checkpoints;  // oldest first
  std::vector<ReplayFile> replay;
  std::int64_t replay_begin = 0;
  std::map<std::string, std::uintmax_t> journal_bytes;  // how long the files that only grow were at the save

  static bool exists_in(const std::filesystem::path& directory);

  // Throws InputError if the directory holds no run, or one that this version cannot read.
  static Manifest read(const std::filesystem::path& directory);
  void write(const std::filesystem::path& directory) const;
};

// The weights files that a MODEL stands for, oldest first: a run's kept checkpoints, or else the file itself.
std::vector<std::filesystem::path> weights_files(const std::filesystem::path& model);

}  // namespace outflank
