#pragma once

#include <functional>
#include <memory>
#include <span>

#include "rules/board.h"

namespace outflank::alphabeta {

// Estimates are in 32nds of a disc.
inline constexpr int kDisc = 32;

// Estimates by which the solver orders its moves. They change the time that a proof takes, never its score.
// Each thread has its own. A small board lies in the first words (see widened()), and the mover has a move.
class Guide {
 public:
  virtual ~Guide() = default;

  // The mover's likely margin after a search of `depth` moves, or a bound if it is outside the window.
  virtual int estimate(const Board<Bits256>& board, const Bits256& legal, int depth, int alpha, int beta) = 0;

  // What each of the mover's legal moves, from the lowest, is likely to lose against the best.
  virtual void move_losses(const Board<Bits256>& board, const Bits256& legal, std::span<int> losses) = 0;
};

using GuideFactory = std::function<std::unique_ptr<Guide>(int thread)>;

}  // namespace outflank::alphabeta
