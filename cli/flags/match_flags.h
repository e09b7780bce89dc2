#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "arena/match.h"
#include "cli/flags/player_flags.h"
#include "records/writer.h"

namespace outflank::cli {

// What eval and tournament share: --games, --openings, --opening-plies and --save-games.
class MatchFlags {
 public:
  void declare(Arguments& arguments, const std::string& games_help);
  [[nodiscard]] bool any_given() const;

  // Checks the flags and the files, and tries each outside engine. Throws InputError or EngineError.
  // From here on, signals raise Interrupt::from_signals().
  arena::MatchOptions prepare(const PlayerFlags& flags, const std::vector<engine::PlayerSpec>& players,
                              int default_games);

  arena::Openings& openings() { return *openings_; }
  void record(const arena::MatchResult& match);

  // Saves the games recorded, however play ended, and then throws the failure or returns the exit status.
  int finish(const std::string& failure);

 private:
  void read_openings(const PlayerFlags& flags);

  std::string games_;
  std::string openings_file_;
  std::string opening_plies_;
  std::string games_file_;
  std::unique_ptr<arena::Openings> openings_;
  std::optional<records::RecordWriter> writer_;
  int recorded_ = 0;
};

}  // namespace outflank::cli
