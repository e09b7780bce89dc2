#pragma once

#include <utility>

#include "alphabeta/guide.h"
#include "alphabeta/solver/proof.h"

namespace outflank::alphabeta {

// The exact solver as the search calls it near the end of the game: with a window, in units of kDisc. Each
// thread has its own.
class LeafSolver {
 public:
  explicit LeafSolver(int size) : size_(size) {}

  // The final margin if it lies between alpha and beta, or else a bound beyond them. `estimate` only saves
  // time.
  template <class AnyBoard>
  int value(const AnyBoard& board, int estimate, int alpha, int beta) {
    int lower = -size_ * size_;
    int upper = size_ * size_;
    int guess = std::clamp(estimate, alpha, beta - 1);
    while (lower < upper && lower * kDisc < beta && upper * kDisc > alpha) {
      const int threshold = std::clamp(threshold_above(guess), lower + 1, upper - 1);
      const int bound = *prove(board, size_, threshold, {.shared = shared_});
      (bound > threshold ? lower : upper) = bound;
      guess = bound * kDisc - (bound > threshold ? 0 : 1);
    }
    return kDisc * (upper * kDisc <= alpha ? upper : lower);
  }

  // The nodes since the last call.
  std::uint64_t take_nodes() { return shared_.nodes.exchange(0, std::memory_order_relaxed); }

  void clear() { shared_.table = TranspositionTable(kTableBytes); }
  void grow_older() { shared_.table.grow_older(); }

 private:
  static constexpr std::size_t kTableBytes = 1 << 18;

  // Scores are even, so this odd threshold parts those above `value` from the rest.
  static int threshold_above(int value) {
    static_assert(2 * kDisc == 1 << 6);
    return 2 * (value >> 6) + 1;
  }

  int size_;
  SharedSearch shared_{kTableBytes};
};

}  // namespace outflank::alphabeta
