#include "rules/fast_move.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rules/fast_move.cpp"
#include <hwy/foreach_target.h>

#include "rules/vector_board-inl.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::inline rules::HWY_NAMESPACE {

Planes<Bits64> planes_after_move(Board<Bits64> board, int bit, Bits64 area) {
  const Board<Bits64> next = fast_after_move(board, bit);
  return {next, fast_legal_moves(next, area)};
}

}  // namespace outflank::inline rules::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace outflank::inline rules {

HWY_EXPORT(planes_after_move);

Planes<Bits64> planes_after_move(Board<Bits64> board, int bit, Bits64 area) {
  return HWY_DYNAMIC_DISPATCH(planes_after_move)(board, bit, area);
}

}  // namespace outflank::inline rules
#endif
