#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "common/interrupt.h"
#include "dataset/options.h"
#include "selfplay/replay.h"

namespace outflank::dataset {

// About the memory that a file's examples take, judged from its size and its first megabyte.
struct FileFootprint {
  double kept = 0;     // bytes, for the rest of the run
  double passing = 0;  // and while it is read
};

// Throws InputError unless the path is a regular file, which a resumed run can read again.
FileFootprint estimate_footprint(const std::filesystem::path& file, const Game& game);

// The examples of `data.files`, in memory. Both parts are replay windows that never drop anything.
class DataSet {
 public:
  // `scale` is that of the value targets, and `most_bytes` a bound on the examples.
  DataSet(const Game& game, const model::ValueScale& scale, const DataOptions& options, double most_bytes,
          bool symmetries = true);

  // Returns a line for the log. Throws InputError, naming the file, if it is damaged, is of another game,
  // holds nothing to learn from or passes the bound. Once the interrupt is raised it reads no further.
  std::string add_file(const std::filesystem::path& file, const Interrupt& interrupt);

  // Call it after the last file. Openings recur, and so do whole games, perhaps turned or mirrored. So this
  // drops from the held-out examples every position that is also learned from, and returns a line for the
  // log.
  std::string separate_held_out();

  selfplay::ReplayWindow training;
  selfplay::ReplayWindow held_out;

 private:
  std::string add_records(const std::filesystem::path& file, const Interrupt& interrupt);
  std::string add_tensors(const std::filesystem::path& file, const Interrupt& interrupt);
  void add(selfplay::ReplayWindow& part, const model::Examples& examples);

  Game game_;
  model::ValueScale scale_;
  double held_out_share_;
  std::int64_t most_examples_;
};

}  // namespace outflank::dataset
