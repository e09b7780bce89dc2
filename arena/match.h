#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "arena/openings.h"
#include "arena/stats/statistics.h"
#include "engine/players/player_spec.h"

namespace outflank::arena {

// With N seats, every N games share an opening. The first player has seat `number` % N, and copies of the
// second have the rest.
struct PlayedGame {
  int number = 0;
  records::Record record;
  int margin = 0;   // for the first player; +1 or -1 for a win without a score
  int leaders = 2;  // the seats that tie, if the margin is 0

  // The record must be of a game that is over, on the board or by a verdict.
  static PlayedGame of(int number, records::Record record);

  friend bool operator==(const PlayedGame&, const PlayedGame&) = default;

  [[nodiscard]] double points() const { return Score{margin, leaders}.share(); }
};

// Each side's time for a whole game, and what it gains after each of its moves (a Fischer clock).
struct GameClock {
  double seconds = 0;
  double increment = 0;

  [[nodiscard]] bool is_valid() const {
    constexpr double kDay = 86'400;
    return seconds > 0 && seconds <= kDay && increment >= 0 && increment <= kDay;
  }
};

struct MatchOptions {
  int games = 200;
  std::uint64_t seed = 0;
  int threads = 1;
  int first_opening = 0;
  int batch = 0;  // the games that a thread plays at once; 0 lets the match choose
  double seconds = std::numeric_limits<double>::infinity();  // games unfinished by then are dropped
  std::optional<Sprt> sprt;                                  // stops the match when it has a verdict
  std::optional<GameClock> clock;                            // for a game of two players
  std::optional<GameClock> opponent_clock;                   // the second player's, in place of `clock`
  std::vector<PlayedGame> played;  // by an earlier try at this match; they count, and are not played again

  // Called often, from one thread, with the finished games and their points.
  std::function<void(int games, double points)> progress;

  // Called with each new game as it ends, by one thread at a time.
  std::function<void(const PlayedGame&)> on_game;

  // Side 0 is the first player, and side 1 the second.
  [[nodiscard]] const std::optional<GameClock>& clock_of(int side) const {
    return side == 1 && opponent_clock ? opponent_clock : clock;
  }
};

// All for the first player.
struct MatchResult {
  std::vector<PlayedGame> games;  // the finished ones, in order
  int wins = 0;
  int draws = 0;  // wins that were shared
  int losses = 0;
  int distinct_games = 0;  // under symmetry
  double mean_margin = 0;  // of the games that have a score
  Sample sample;
  std::array<double, 2> seconds{};  // wall time in all the games; this and the next four are for each player
  std::array<double, 2> seconds_per_move{};
  std::array<int, 2> time_losses{};
  std::array<int, 2> resignations{};
  std::array<int, 2>
      crashes{};  // games that an external engine lost by dying, hanging or breaking the protocol
  std::optional<Sprt> sprt;
  std::string failure;  // what an external engine did to end the match early
  int seats = 2;
};

// The same seed gives the same games on any number of threads, unless a clock or an external engine differs.
// An interrupt ends the match with the games finished so far. An external engine that crashes loses the game
// and is started again. One that does so in three games running, or in all of them, is the match's failure.
MatchResult play_match(const engine::PlayerSpec& first, const engine::PlayerSpec& second, Openings& openings,
                       const MatchOptions& options, const Interrupt& interrupt);

}  // namespace outflank::arena
