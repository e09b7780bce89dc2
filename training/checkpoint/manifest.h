#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "model/checkpoints.h"
#include "report/run_data.h"
#include "training/checkpoint/append_log.h"
#include "training/checkpoint/loop_state.h"

namespace outflank::training {

// What a run's weights depend on besides its config and its inputs, from some point of the run on.
struct Machine {
  std::int64_t games = 0;
  std::int64_t steps = 0;
  int threads = 0;  // of the leader
  int ranks = 1;
  std::string device;
  std::string instructions;  // the processor's vector instructions
  std::string version;

  // Whether all but the point is the same.
  [[nodiscard]] bool is_like(const Machine& other) const;

  // Such as "2 ranks of 8 threads (AVX2, outflank 0.1.0)".
  [[nodiscard]] std::string description() const;
};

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

  // The first release's manifests lack these.
  std::map<std::string, std::string> defaults;   // see RunConfig::defaults
  std::map<std::string, std::string> checksums;  // of the files named here, which tie them to this save
  std::map<std::string, Extent> inputs;          // of the user's data files and openings
  std::vector<Machine> machines;                 // oldest first
  std::string teacher;                           // its file, while there is one
  WarmUp warm_up;
  MetricsInterval interval;

  static bool exists_in(const std::filesystem::path& directory);

  // Throws InputError if the directory holds no run, or if the file is damaged or newer (NewerFormat).
  static Manifest read(const std::filesystem::path& directory, const char* name = kFileName);
  void write(const std::filesystem::path& directory, const char* name = kFileName) const;

  // `config`, with a value for the keys that came after its release; see earlier_values.h.
  [[nodiscard]] std::map<std::string, std::string> settings() const;

  // What a key is if the config of a resume does not name it: for the network the run's own value, and for
  // the recipe the default when the run began.
  [[nodiscard]] std::map<std::string, std::string> own_defaults() const;

  // Notes the checksum of each file that has none noted, and forgets those of files no longer named.
  void record_checksums(const std::filesystem::path& directory);

  static std::string weights_file(std::int64_t steps);
  [[nodiscard]] std::string optimizer_file() const;
  [[nodiscard]] std::string games_file() const;

  // What a run cannot go on without: the newest weights, the optimiser's state, the unfinished games and any
  // teacher.
  [[nodiscard]] std::vector<std::string> vital_files() const;

  // Those and the replay window: what it needs to go on exactly.
  [[nodiscard]] std::vector<std::string> needed_files() const;
};

// The checksum in a .safetensors file's header. Empty if it has none.
std::string stated_checksum(const std::filesystem::path& file);

// Text as a manifest gives it back: JSON cannot hold a path that is not UTF-8.
std::string as_recorded(const std::string& text);

}  // namespace outflank::training
