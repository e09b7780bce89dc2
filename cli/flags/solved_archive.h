#pragma once

#include <set>
#include <string>
#include <tuple>

#include "common/stopwatch.h"
#include "records/writer.h"

namespace outflank::cli {

// The file of `solve --output`. Positions are added to what it holds as they are solved, so neither an
// interruption nor a second run loses any. One that it already holds with those scores is not added again.
class SolvedArchive {
 public:
  // Throws InputError if the name does not end in .obf, or the file is the input or cannot be added to.
  SolvedArchive(const std::string& path, const std::string& input, const Game& game);

  void add(const records::Record& solved);

  // Positions wait in memory for up to a second, since most take less time to solve than to sync.
  void save_if_due();
  void save();

 private:
  // Equally good moves are the same answer.
  using Answer = std::tuple<Position, std::multiset<int>>;
  static Answer answer_of(const records::Record& solved);

  records::RecordWriter writer_;
  std::multiset<Answer> held_;  // before this run, and not yet met in it
  bool has_unsaved_ = false;
  Stopwatch since_saved_;
};

}  // namespace outflank::cli
