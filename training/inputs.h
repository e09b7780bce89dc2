#pragma once

// The user's files that a run reads each time it starts: `data.files` and `selfplay.openings`.

#include <map>
#include <string>
#include <vector>

#include "dataset/data_set.h"
#include "selfplay/transcript.h"
#include "training/checkpoint/append_log.h"

namespace outflank::training {

class Inputs {
 public:
  // `recorded` has the lengths and checksums that the run's files had when it began to use them.
  Inputs(const Game& game, dataset::DataSet empty, std::map<std::string, Extent> recorded = {})
      : data(std::move(empty)), game_(game), recorded_(std::move(recorded)) {}

  // These throw InputError, naming the key, for a file that is unusable or has changed.
  void read_data(const std::vector<std::string>& files, const Interrupt& interrupt);
  void read_openings(const std::string& file);

  dataset::DataSet data;
  std::vector<selfplay::Transcript> openings;
  std::map<std::string, Extent> extents;  // of the files read, for the manifest
  std::vector<std::string> notes;         // for the log

 private:
  void check_unchanged(const std::string& file, const Interrupt& interrupt);

  Game game_;
  std::map<std::string, Extent> recorded_;
};

// About the most memory that the data files take, in bytes. Throws InputError if one is missing.
double data_footprint(const std::vector<std::string>& files, const Game& game);

}  // namespace outflank::training
