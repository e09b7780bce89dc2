#pragma once

#include <algorithm>
#include <vector>

#include "common/random.h"
#include "rules/position.h"

namespace outflank::alphabeta {

// The legal moves of a game that is not over, a forced pass included.
inline std::vector<Move> choices(const Position& position) {
  return position.can_place() ? position.legal_moves() : std::vector{kPass};
}

inline Move random_move(const Position& position, Random& random) {
  const std::vector<Move> moves = choices(position);
  return moves[random.below(moves.size())];
}

// A random game, played until this many squares are empty or it is over.
inline Position random_position(int size, int empties, Random& random) {
  Position position(size);
  while (position.empties() > empties && !position.is_over()) position.play(random_move(position, random));
  return position;
}

// The score by textbook alpha-beta, which shares nothing with the solver.
inline int plain_score(const Position& position, int alpha = -1000, int beta = 1000) {
  if (position.is_over()) return position.margin(position.to_move());
  for (const Move move : choices(position)) {
    alpha = std::max(alpha, -plain_score(position.after(move), -beta, -alpha));
    if (alpha >= beta) break;
  }
  return alpha;
}

}  // namespace outflank::alphabeta
