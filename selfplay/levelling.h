#pragma once

// Levelling: now and then a side plays for an even game, and not for the best one.
//
// A trained policy is so sharp that games from the same opening repeat each other, while long random openings
// leave most games lopsided. Levelling moves make every game new, and keep it close, which is where a search
// needs exact values.

#include <algorithm>
#include <cmath>
#include <optional>

#include "mcts/node.h"
#include "model/value_scale.h"
#include "selfplay/game.h"

namespace outflank::selfplay {

// In `share` of the moves, one of the root's searched edges: the nearer its value is to an even game, the
// likelier. Games with sparring are meant to be lopsided, and are left so.
template <class Rules>
std::optional<int> levelling_edge(SelfPlayGame<Rules>& game, const mcts::Node& root,
                                  const model::ValueScale& scale, float share) {
  const float temperature = 0.15F * scale.steepness();  // 3 discs on 8x8
  if (share == 0 || root.seats != 2 || game.random.uniform() >= share) return std::nullopt;
  if (std::ranges::count(game.plies, MoveSource::kSparring, &Ply<Rules>::source) > 0) return std::nullopt;
  std::optional<int> drawn;
  float highest = -HUGE_VALF;
  for (int edge = 0; edge < root.edge_count; ++edge) {
    if (root.status()[edge] == mcts::EdgeStatus::kUntried) continue;
    const float score = game.random.gumbel() - std::abs(root.q()[edge]) / temperature;
    if (score > highest) {
      highest = score;
      drawn = edge;
    }
  }
  return drawn;
}

}  // namespace outflank::selfplay
