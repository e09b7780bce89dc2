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
  int margin = 0;   // for the first player
  int leaders = 2;  // the seats that tie, if the margin is 0

  friend bool operator==(const PlayedGame&, const PlayedGame&) = default;

  [[nodiscard]] double points() const { return Score{margin, leaders}.share(); }
};

struct MatchOptions {
  int games = 200;
  std::uint64_t seed = 0;
  int threads = 1;
  int first_opening = 0;
  int batch = 0;  // the games that a thread plays at once; 0 lets the match choose
  double seconds = std::numeric_limits<double>::infinity();  // games unfinished by then are dropped
  std::optional<Sprt> sprt;                                  // stops the match when it has a verdict
  // Called often, from one thread, with the finished games and their points.
  std::function<void(int games, double points)> progress;
};

// All for the first player.
struct MatchResult {
  std::vector<PlayedGame> games;  // the finished ones, in order
  int wins = 0;
  int draws = 0;  // wins that were shared
  int losses = 0;
  int distinct_games = 0;  // under symmetry
  double mean_margin = 0;
  Sample sample;
  std::array<double, 2> seconds_per_move{};  // wall time, for each player
  std::optional<Sprt> sprt;
  std::string failure;  // what an outside engine did to end the match early
  int seats = 2;
};

// The same seed gives the same games on any number of threads, unless a clock or an outside engine differs.
// An interrupt ends the match with the games finished so far.
MatchResult play_match(const engine::PlayerSpec& first, const engine::PlayerSpec& second, Openings& openings,
                       const MatchOptions& options, const Interrupt& interrupt);

}  // namespace outflank::arena
