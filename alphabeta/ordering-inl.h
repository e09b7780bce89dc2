// The order in which a proof tries moves. It changes the time that a proof takes, never its result.
// Highway includes this file once for each target.

#if defined(OUTFLANK_ORDERING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OUTFLANK_ORDERING_INL_H
#undef OUTFLANK_ORDERING_INL_H
#else
#define OUTFLANK_ORDERING_INL_H
#endif

#include "alphabeta/children.h"
#include "alphabeta/evaluation.h"
#include "rules/vector_board-inl.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::HWY_NAMESPACE {

inline constexpr int kBeyondAnyEstimate = 1 << 14;

// Fastest first: a move that leaves few replies, now and later, is often good and always quick to search.
template <class Bits>
HWY_INLINE int reply_cost(const Board<Bits>& next, const Geometry<Bits>& geometry) {
  const Bits replies = fast_legal_moves(next, geometry.area);
  return 16 * count(replies) + TUNE(1, 16) * count(replies & geometry.corners) +
         TUNE(2, 4) * count(spread(next.opponent) & geometry.empty(next)) -
         TUNE(3, 12) * count(next.opponent & geometry.corners);
}

// A plain alpha-beta search over evaluate().
template <class Bits>
int look_ahead(const Board<Bits> board, int depth, int alpha, int beta, const Geometry<Bits>& geometry) {
  Bits moves = fast_legal_moves(board, geometry.area);
  if (!moves) {
    if (!fast_legal_moves(after_pass(board), geometry.area)) return kDisc * final_margin(board, geometry.squares);
    return -look_ahead(after_pass(board), depth, -beta, -alpha, geometry);
  }
  if (depth == 0) return evaluate(board, moves, fast_legal_moves(after_pass(board), geometry.area), geometry);

  Children<Bits> children;
  while (moves) {
    const int bit = pop_first(moves);
    const Board<Bits> next = fast_after_move(board, bit);
    children.add(next, bit,
                 depth >= 3 ? look_ahead(next, 0, -kBeyondAnyEstimate, kBeyondAnyEstimate, geometry)
                            : reply_cost(next, geometry));
  }
  for (int rank = 0; rank < children.size() && alpha < beta; ++rank) {
    alpha = std::max(alpha, -look_ahead(children.pick(rank).board, depth - 1, -beta, -alpha, geometry));
  }
  return alpha;
}

// What it should cost to prove a move, from a node with `empties` empty squares, to be above `bar`. The more
// there is to search, the more a good choice is worth.
template <class Bits>
HWY_INLINE int move_cost(const Board<Bits>& next, int empties, int bar, const Geometry<Bits>& geometry) {
  const int cost = reply_cost(next, geometry);
  if (empties < TUNE(4, 11)) return cost;
  const int depth = std::clamp((empties - TUNE(5, 12)) / TUNE(6, 3), 0, 6);
  const int window = TUNE(7, 16) * kDisc;
  const int guess = depth == 0 ? look_ahead(next, 0, -kBeyondAnyEstimate, kBeyondAnyEstimate, geometry) : look_ahead(next, depth, -bar * kDisc - window, -bar * kDisc + window, geometry);
  return cost + guess * TUNE(8, 8) / kDisc;
}

}  // namespace outflank::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
