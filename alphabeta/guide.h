#pragma once

#include <functional>
#include <memory>
#include <span>

#include "rules/board.h"

namespace outflank::alphabeta {

class SearchThread;

// Estimates by which the solver orders its moves, in units of kDisc. They change the time that a proof takes,
// never its score. Each thread has its own. A small board lies in the first words (see widened()).
class Guide {
 public:
  virtual ~Guide() = default;

  // The mover's likely margin after a search of `depth` moves, or a bound if it is outside the window. The
  // game may be over, or the mover may have to pass.
  virtual int estimate(const Board<Bits256>& board, int depth, int alpha, int beta) = 0;

  // What each of the mover's legal moves, from the lowest, is likely to lose against the best, with no
  // search.
  virtual void move_losses(const Board<Bits256>& board, const Bits256& legal, std::span<int> losses) = 0;

  // How deep to search each move of a node, to order them; below 0 if move_losses() is enough.
  [[nodiscard]] virtual int ordering_depth(int empties) const = 0;

  // How deep to search for a first guess at the score. A good one saves whole proofs.
  [[nodiscard]] virtual int guessing_depth(int empties) const = 0;
};

using GuideFactory = std::function<std::unique_ptr<Guide>(SearchThread&)>;

template <class Bits>
Board<Bits256> widened_board(const Board<Bits>& board) {
  return {widened(board.mover), widened(board.opponent)};
}

template <class Bits>
Board<Bits> narrowed_board(const Board<Bits256>& board) {
  return {narrowed<Bits>(board.mover), narrowed<Bits>(board.opponent)};
}

}  // namespace outflank::alphabeta
