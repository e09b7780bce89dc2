#pragma once

#include <vector>

#include "common/random.h"
#include "rules/position.h"

namespace outflank::model {

// Something to time or try a network on: every position of random games in which the mover can place a disc.
inline std::vector<Position> random_positions(const Game& game, int count, Random random) {
  std::vector<Position> positions;
  for (Position position(game); std::ssize(positions) < count;) {
    if (position.is_over()) position = Position(game);
    while (position.must_pass()) position.play(kPass);
    positions.push_back(position);
    const std::vector<Move> moves = position.legal_moves();
    position.play(moves[random.below(moves.size())]);
  }
  return positions;
}

}  // namespace outflank::model
