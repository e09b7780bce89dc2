#pragma once

// The fixed scale of ratings, and a training run's quick measurements on it.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "arena/match.h"

namespace outflank::arena {

struct LadderLevel {
  std::string_view player;
  double elo;
};

// The baselines, weakest first. The ratings were measured on 8x8 and define the scale on every board.
std::span<const LadderLevel> ladder_levels();

// The rating of a player that is a rung.
std::optional<double> level_elo(const engine::PlayerSpec& player);

// What a measurement may use. It returns within a move's interruption of `seconds`.
struct LadderBudget {
  double seconds = 1;
  int threads = 1;
  std::uint64_t seed = 0;
};

// Fewer than a model's default, so that a second holds enough games.
inline constexpr int kLadderSimulations = 50;

struct LadderResult {
  struct Step {
    std::string opponent;
    int games = 0;
    double score = 0;  // the model's
  };

  Elo elo;
  int games = 0;
  std::vector<Step> steps;  // the rungs that were played, weakest first
};

// Plays the rungs on either side of the model's rating, starting from `last_elo` (0 for a new run) and
// following the estimate as it moves. Gives nothing if not even one pair of games fits in the time.
std::optional<LadderResult> rate_on_ladder(const model::Model& model, double last_elo,
                                           const LadderBudget& budget, const Interrupt& interrupt);

// The baseline that a finished run is measured against.
inline std::string closing_opponent(const Game& game) {
  return game.traits().has_line_choice ? "alphabeta:depth=2" : "alphabeta:depth=4";
}

// Up to `games` games of a model with its default options against a built-in player, such as
// "alphabeta:depth=4". The result has no games if none fits in the time.
MatchResult quick_match(const model::Model& model, const std::string& opponent, int games,
                        const LadderBudget& budget, const Interrupt& interrupt);

}  // namespace outflank::arena
