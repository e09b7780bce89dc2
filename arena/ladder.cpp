#include "arena/ladder.h"

#include <algorithm>
#include <array>

namespace outflank::arena {
namespace {

// docs/evaluation.md gives the commands that measured these. Changing one moves every published curve.
constexpr std::array<LadderLevel, 10> kLevels = {{{"random", 0},
                                                  {"greedy", 100},
                                                  {"alphabeta:depth=1", 600},
                                                  {"alphabeta:depth=2", 940},
                                                  {"alphabeta:depth=3", 1190},
                                                  {"alphabeta:depth=4", 1360},
                                                  {"alphabeta:depth=5", 1510},
                                                  {"alphabeta:depth=6", 1640},
                                                  {"alphabeta:depth=7", 1800},
                                                  {"alphabeta:depth=8", 1920}}};

}  // namespace

std::span<const LadderLevel> ladder_levels() { return kLevels; }

std::optional<double> level_elo(const engine::PlayerSpec& player) {
  for (const LadderLevel& level : kLevels) {
    if (engine::PlayerSpec::parse(level.player).name() == player.name()) return level.elo;
  }
  return std::nullopt;
}

// With a choice of lines there are so many moves that the deeper levels are too slow for a quick measurement.
int usable_levels(const Game& game) {
  return game.traits().has_line_choice ? 5 : static_cast<int>(kLevels.size());
}

model::Model without_calibration(model::Model model) {
  if (model.scale.gains.empty()) model.scale.gains = {1, 1};
  return model;
}

engine::PlayerSpec ladder_player(const model::Model& model) {
  return engine::PlayerSpec::of(without_calibration(model),
                                "simulations=" + std::to_string(kLadderSimulations));
}

MatchResult quick_match(const engine::PlayerSpec& model, const engine::PlayerSpec& opponent, int games,
                        const LadderBudget& budget, const Interrupt& interrupt) {
  const Game& game = model.model()->game;
  Openings openings(game, budget.seed);
  const MatchOptions options{.games = games,
                             .seed = budget.seed,
                             .threads = budget.threads,
                             .batch = std::max(4, game.players),
                             .seconds = budget.seconds};
  return play_match(model, opponent, openings, options, interrupt);
}

}  // namespace outflank::arena
