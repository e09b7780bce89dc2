// The order in which a proof tries moves. It changes the time that a proof takes, never its result.
// Highway includes this file once for each target.

#if defined(OUTFLANK_ORDERING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OUTFLANK_ORDERING_INL_H
#undef OUTFLANK_ORDERING_INL_H
#else
#define OUTFLANK_ORDERING_INL_H
#endif

#include "alphabeta/baseline/evaluation.h"
#include "alphabeta/move_order.h"
#include "rules/vector_board-inl.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::alphabeta::HWY_NAMESPACE {

using rules::HWY_NAMESPACE::fast_after_move;
using rules::HWY_NAMESPACE::fast_legal_moves;

inline constexpr int kBeyondAnyEstimate = 1 << 14;

// Fastest first: a move that leaves few replies, now and later, is often good and always quick to search.
template <class Bits>
HWY_INLINE int reply_cost(const Board<Bits>& next, const Geometry<Bits>& geometry) {
  const Bits replies = fast_legal_moves(next, geometry.area);
  return 16 * count(replies) + 12 * count(replies & geometry.corners) +
         5 * count(spread(next.opponent) & geometry.empty(next)) -
         6 * count(next.opponent & geometry.corners);
}

// A plain alpha-beta search over evaluate().
template <class Bits>
int look_ahead(const Board<Bits> board, const Geometry<Bits>& geometry, int depth,
               int alpha = -kBeyondAnyEstimate, int beta = kBeyondAnyEstimate) {
  Bits moves = fast_legal_moves(board, geometry.area);
  if (!moves || depth == 0) {
    const Bits threats = fast_legal_moves(after_pass(board), geometry.area);
    if (moves) return evaluate(board, moves, threats, geometry);
    if (threats) return -look_ahead(after_pass(board), geometry, depth, -beta, -alpha);
    return kDisc * final_margin(board, geometry.squares);
  }
  MoveOrder<Bits> order;
  while (moves) {
    const int bit = pop_first(moves);
    const Board<Bits> next = fast_after_move(board, bit);
    order.add(bit, depth >= 3 ? look_ahead(next, geometry, 0) : reply_cost(next, geometry));
  }
  while (!order.empty() && alpha < beta) {
    alpha =
        std::max(alpha, -look_ahead(fast_after_move(board, order.pop()), geometry, depth - 1, -beta, -alpha));
  }
  return alpha;
}

// How unpromising a move is, from a node with `empties` empty squares, as a way to get above `threshold`. The
// more there is to search, the more a good choice is worth, and the further this looks.
template <class Bits>
HWY_INLINE int move_cost(const Board<Bits>& next, int empties, int threshold,
                         const Geometry<Bits>& geometry) {
  constexpr int kEstimateEmpties = 11;
  constexpr int kDeepest = kWords<Bits> == 1 ? 6 : 2;  // a look ahead cannot be interrupted
  constexpr int kWindow = 16;                          // discs either side of the threshold
  constexpr int kCostOfDisc = 6;                       // a reply costs 16
  const int cost = reply_cost(next, geometry);
  if (empties < kEstimateEmpties) return cost;
  const int depth = std::min((empties - kEstimateEmpties - 1) / 2, kDeepest);
  const int guess =
      look_ahead(next, geometry, depth, (-threshold - kWindow) * kDisc, (-threshold + kWindow) * kDisc);
  return cost + guess * kCostOfDisc / kDisc;
}

}  // namespace outflank::alphabeta::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
