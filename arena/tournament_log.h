#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "arena/match.h"
#include "common/error.h"
#include "common/stopwatch.h"
#include "common/system.h"

namespace outflank::arena {

class OtherTournament : public InputError {
 public:
  using InputError::InputError;
};

// The file that a tournament resumes from: a line of JSON that says which tournament it is, and then one for
// each finished game. A kill loses the last two seconds' games at most.
class TournamentLog {
 public:
  // Locks the file, and reads or starts it. Throws OtherTournament, which says what differs, or InputError.
  TournamentLog(std::filesystem::path path, const std::vector<engine::PlayerSpec>& players,
                Openings& openings, const MatchOptions& options);

  [[nodiscard]] bool is_resumed() const { return !logged_.empty(); }

  // The games of one match that the file held at the start. Call it once for each.
  std::vector<PlayedGame> take_games(int match);

  void add(int match, const PlayedGame& game);
  void flush();

 private:
  struct LoggedGame {
    int number;
    std::string record;
    bool crashed;  // which GGF would write as a resignation
  };

  std::filesystem::path path_;
  PathLock lock_;
  Game game_;
  std::map<int, std::vector<LoggedGame>> logged_;  // by match
  std::string unwritten_;
  Stopwatch since_flush_;
};

}  // namespace outflank::arena
