// Move generation for searches, with one board's four lines in the four lanes of a vector. It gives what
// rules/board.h gives, and is that code on targets without 256-bit vectors and on the wide layout.
// Highway includes this file once for each target, hence the unusual guard.

#if defined(OUTFLANK_VECTOR_BOARD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OUTFLANK_VECTOR_BOARD_INL_H
#undef OUTFLANK_VECTOR_BOARD_INL_H
#else
#define OUTFLANK_VECTOR_BOARD_INL_H
#endif

#include <hwy/highway.h>

#include "rules/rays.h"
#include "rules/reversi_board.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::inline rules::HWY_NAMESPACE {

template <class Bits>
Bits fast_legal_moves(const Board<Bits>& board, const Bits& area) {
  return legal_moves(board, area);
}

template <class Bits>
Bits fast_flips(const Board<Bits>& board, int bit) {
  return flips(board, bit);
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2

namespace hn = hwy::HWY_NAMESPACE;
using LineTag = hn::Full256<Bits64>;
using Lines = hn::Vec<LineTag>;

HWY_INLINE Bits64 union_of(Lines lines) {
  const hn::Half<LineTag> half;
  const auto pair = hn::LowerHalf(half, lines) | hn::UpperHalf(half, lines);
  return hn::GetLane(pair | hn::Shuffle01(pair));
}

struct Runs {
  Lines up;
  Lines down;
};

// Along each line, the unbroken runs of `discs` that start beside one of `starts`.
HWY_INLINE Runs runs_from(Bits64 starts, Bits64 discs) {
  constexpr Bits64 kInner = detail::kInnerColumns<Bits64>;
  static constexpr std::array<Bits64, 4> kCrossable = {kInner, ~Bits64{0}, kInner, kInner};
  const LineTag tag;
  const Lines step = hn::LoadU(tag, kLineSteps.data());
  const Lines two_steps = step + step;
  const Lines from = hn::Set(tag, starts);
  const Lines through = hn::Set(tag, discs) & hn::LoadU(tag, kCrossable.data());
  const Lines pairs_up = through & (through << step);
  const Lines pairs_down = pairs_up >> step;
  Lines up = through & (from << step);
  Lines down = through & (from >> step);
  up = hn::OrAnd(up, through, up << step);
  down = hn::OrAnd(down, through, down >> step);
  for (int i = 0; i < 2; ++i) {
    up = hn::OrAnd(up, pairs_up, up << two_steps);
    down = hn::OrAnd(down, pairs_down, down >> two_steps);
  }
  return {up, down};
}

HWY_INLINE Bits64 fast_legal_moves(const Board<Bits64>& board, Bits64 area) {
  const Lines step = hn::LoadU(LineTag(), kLineSteps.data());
  const auto [up, down] = runs_from(board.mover, board.opponent);
  return union_of((up << step) | (down >> step)) & area & ~(board.mover | board.opponent);
}

// Along each ray, the first square without an opposing disc stops the run, which flips if the mover is there.
HWY_INLINE Bits64 fast_flips(const Board<Bits64>& board, int bit) {
  const LineTag tag;
  const Lines none = hn::Zero(tag);
  const Lines mover = hn::Set(tag, board.mover);
  const Lines opponent = hn::Set(tag, board.opponent);

  // Going up, the first stop is the lowest bit, which a subtraction finds.
  const Lines up = hn::Load(tag, kRays[bit].up.data());
  const Lines stops = hn::AndNot(opponent, up);
  const Lines borrowed = stops - hn::Set(tag, 1);
  const Lines up_anchor = hn::AndNot(borrowed, mover & up);
  const Lines up_run = hn::AndNot(stops, borrowed & up);

  // Going down it is the highest.
  const Lines down = hn::Load(tag, kRays[bit].down.data());
#if HWY_TARGET <= HWY_AVX3
  const Lines zeros{_mm256_lzcnt_epi64(hn::AndNot(opponent, down).raw)};
  const Lines down_anchor = Lines{_mm256_srlv_epi64(hn::Set(tag, single<Bits64>(63)).raw, zeros.raw)} & mover;
  const Lines down_run = ((none - down_anchor) ^ down_anchor) & down;
  return union_of(hn::IfThenZeroElse(up_anchor == none, up_run) | down_run);
#else
  // AVX2 cannot count leading zeros, so every stop is smeared over the squares beyond it.
  const Lines step = hn::LoadU(tag, kLineSteps.data());
  Lines stopped = hn::AndNot(opponent, down);
  stopped = stopped | (stopped >> step);
  stopped = stopped | (stopped >> hn::ShiftLeft<1>(step));
  stopped = stopped | (stopped >> hn::ShiftLeft<2>(step));
  const Lines down_anchor = hn::AndNot(stopped >> step, mover & down);
  const Lines down_run = hn::AndNot(stopped, down);
  return union_of(hn::IfThenZeroElse(up_anchor == none, up_run) |
                  hn::IfThenZeroElse(down_anchor == none, down_run));
#endif
}

#endif

template <class Bits>
HWY_INLINE Board<Bits> fast_after_move(const Board<Bits>& board, int bit) {
  const Bits flipped = fast_flips(board, bit);
  return {board.opponent ^ flipped, board.mover | flipped | single<Bits>(bit)};
}

template <class Bits>
HWY_INLINE Bits fast_legal_moves(const ReversiBoard<Bits>& board, const Bits& area) {
  return legal_moves(board, area);
}

template <class Bits>
HWY_INLINE ReversiBoard<Bits> fast_after_move(const ReversiBoard<Bits>& board, int bit) {
  return after_move(board, bit);
}

}  // namespace outflank::inline rules::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
