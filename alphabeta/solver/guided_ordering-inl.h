// The order in which a proof tries moves when it has a Guide. Highway includes this file once for each
// target.
#if defined(OUTFLANK_GUIDED_ORDERING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OUTFLANK_GUIDED_ORDERING_INL_H
#undef OUTFLANK_GUIDED_ORDERING_INL_H
#else
#define OUTFLANK_GUIDED_ORDERING_INL_H
#endif

#include "alphabeta/guide.h"
#include "alphabeta/solver/ordering-inl.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::alphabeta::HWY_NAMESPACE {

// Below this many empty squares one call of the policy orders the moves; from here each move is searched.
constexpr int kSearchedEmpties = 14;
constexpr int kGuideDepthPercent = 40;  // a ply's worth, of each further empty square
constexpr int kGuideWindow = 16;        // discs either side of the threshold
// Against reply_cost(), in which a reply costs 16.
constexpr int kCostOfPolicyDisc = 10;
constexpr int kCostOfSearchedDisc = 10;

template <class Bits>
Board<Bits256> widened_board(const Board<Bits>& board) {
  return {widened(board.mover), widened(board.opponent)};
}

// Guide::estimate(), for any board.
template <class Bits>
int guided_estimate(Guide& guide, const Board<Bits>& board, const Geometry<Bits>& geometry, int depth,
                    int alpha, int beta) {
  if (const Bits moves = fast_legal_moves(board, geometry.area))
    return guide.estimate(widened_board(board), widened(moves), depth, alpha, beta);
  if (const Bits threats = fast_legal_moves(after_pass(board), geometry.area))
    return -guide.estimate(widened_board(after_pass(board)), widened(threats), depth, -beta, -alpha);
  return kDisc * final_margin(board, geometry.squares);
}

// A move need only be good enough, so among those that look well above the threshold, the one that leaves the
// fewest replies goes first.
template <class Bits>
HWY_NOINLINE void order_by_guide(Guide& guide, const Board<Bits>& board, Bits moves, int threshold,
                                 int empties, const Geometry<Bits>& geometry, MoveOrder<Bits>& order) {
  std::array<int, kStride<Bits> * kStride<Bits>> losses;
  guide.move_losses(widened_board(board), widened(moves), losses);
  const int depth = (empties - kSearchedEmpties) * kGuideDepthPercent / 100;
  const int alpha = (-threshold - kGuideWindow) * kDisc;
  const int beta = (-threshold + kGuideWindow) * kDisc;
  for (const int* loss = losses.data(); moves; ++loss) {
    const int bit = pop_first(moves);
    const Board<Bits> next = fast_after_move(board, bit);
    const int weakness = empties < kSearchedEmpties
                             ? kCostOfPolicyDisc * *loss
                             : kCostOfSearchedDisc * std::max(alpha, guided_estimate(guide, next, geometry,
                                                                                     depth, alpha, beta));
    order.add(bit, reply_cost(next, geometry) + weakness / kDisc);
  }
}

}  // namespace outflank::alphabeta::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
