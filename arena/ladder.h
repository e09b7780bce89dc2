#pragma once

// The fixed scale of ratings: a ladder of baseline players, each with a constant Elo.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "arena/match.h"

namespace outflank::arena {

struct LadderLevel {
  std::string_view player;
  double elo;
};

// The baselines, weakest first. The ratings were measured on 8x8 and define the scale on every board.
std::span<const LadderLevel> ladder_levels();

// How many of them, from the weakest, a run of this game plays.
int usable_levels(const Game& game);

// The rating of a player that is one of the levels.
std::optional<double> level_elo(const engine::PlayerSpec& player);

// What a measurement may use. It returns within a move's interruption of `seconds`.
struct LadderBudget {
  double seconds = 1;
  int threads = 1;
  std::uint64_t seed = 0;
};

// Fewer than a model's default, so that a second holds enough games.
inline constexpr int kLadderSimulations = 50;

// Ratings need no discs, so this spares a young model's players the measuring of its gains.
model::Model without_calibration(model::Model model);

// A model as a run rates it.
engine::PlayerSpec ladder_player(const model::Model& model);

// The baseline that a finished run is measured against.
inline std::string closing_opponent(const Game& game) {
  return game.traits().has_line_choice ? "alphabeta:depth=2" : "alphabeta:depth=4";
}

// Up to `games` games of a model against another player. The result has none if none fits in the time.
MatchResult quick_match(const engine::PlayerSpec& model, const engine::PlayerSpec& opponent, int games,
                        const LadderBudget& budget, const Interrupt& interrupt);

}  // namespace outflank::arena
