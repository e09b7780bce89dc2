#pragma once

#include <optional>
#include <set>
#include <string>

#include "common/output.h"
#include "engine/game_reviewer.h"
#include "records/format.h"

namespace outflank::cli {

// The file of `analyze --output`: annotated games, or for OBF the positions of mistakes and blunders.
class ReviewOutput {
 public:
  // Throws InputError unless the name ends in .pgn, .ggf, .sgf or .obf, and that format holds the game.
  // `only` is the player whose mistakes are wanted, or empty for all.
  ReviewOutput(Output output, const Game& game, std::string annotator, std::string only);

  // `number` counts from 1.
  void add(int number, const records::Record& record, const engine::GameLosses& losses);

  // Says what it wrote, on standard error.
  void commit();

 private:
  void add_problems(int number, const records::Record& record, const engine::GameLosses& losses);

  Output output_;
  records::RecordFormat format_;
  std::string annotator_;
  std::string only_;
  int games_ = 0;
  std::set<Position> problems_;
};

}  // namespace outflank::cli
