// The last few moves of a proof, where nearly all of its nodes are. Tables and sorting would cost more here
// than they save. Highway includes this file once for each target.

#if defined(OUTFLANK_LAST_EMPTIES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OUTFLANK_LAST_EMPTIES_INL_H
#undef OUTFLANK_LAST_EMPTIES_INL_H
#else
#define OUTFLANK_LAST_EMPTIES_INL_H
#endif

#include <algorithm>

#include "alphabeta/solver/last_flips.h"
#include "alphabeta/stability.h"
#include "rules/vector_board-inl.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::alphabeta::HWY_NAMESPACE {

using rules::HWY_NAMESPACE::fast_after_move;
using rules::HWY_NAMESPACE::fast_flips;
using rules::HWY_NAMESPACE::fast_legal_moves;

inline constexpr int kBelowAnyScore = -1000;

template <class Bits>
Bits opponents_stable_discs(const Board<Bits>& board, const Geometry<Bits>& geometry) {
  return Stability(board, geometry).stable(board.opponent);
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2

// The same, with a lane for each of the four lines.
HWY_INLINE Bits64 opponents_stable_discs(const Board<Bits64>& board, const Geometry<Bits64>& geometry) {
  using namespace rules::HWY_NAMESPACE;
  const LineTag tag;
  const Lines step = hn::LoadU(tag, kLineSteps.data());
  const std::array<Bits64, 4> ends = {geometry.end_columns, geometry.end_rows, geometry.edges,
                                      geometry.edges};
  const auto [up, down] = runs_from(geometry.empty(board), board.mover | board.opponent);
  const Lines at_risk = hn::AndNot(hn::LoadU(tag, ends.data()), up | down);
  Bits64 found = board.opponent & ~union_of(at_risk);
  for (Bits64 before = 0; found != before;) {
    before = found;
    const Lines stable = hn::Set(tag, found);
    found = board.opponent & ~union_of(hn::AndNot((stable << step) | (stable >> step), at_risk));
  }
  return found;
}

#endif

template <class Bits>
class LastEmpties {
 public:
  LastEmpties(int size, std::int64_t& nodes) : geometry_(Geometry<Bits>::of(size)), nodes_(nodes) {}

  [[nodiscard]] const Geometry<Bits>& geometry() const { return geometry_; }

  // The empty squares of quadrants that have an odd number. Who moves there tends to move there last.
  [[nodiscard]] HWY_INLINE Bits odd_regions(const Bits& empty) const {
    Bits odd{};
    for (const Bits& quadrant : geometry_.quadrants)
      odd |= count(empty & quadrant) % 2 != 0 ? quadrant : Bits{};
    return odd & empty;
  }

  // A score that the opponent's stable discs keep the mover from exceeding. They are only counted if that
  // stands a fair chance of settling the question.
  [[nodiscard]] HWY_INLINE int stability_bound(const Board<Bits>& board, int threshold, int empties) const {
    if (geometry_.squares - 2 * count(board.opponent) + 2 * empties > threshold) return geometry_.squares;
    return geometry_.squares - 2 * count(opponents_stable_discs(board, geometry_));
  }

  HWY_NOINLINE int bound(const Board<Bits> board, int threshold, int empties) {
    const Bits empty = geometry_.empty(board);
    switch (empties) {
      case 0:
        return final_margin(board, geometry_.squares);
      case 1:
        return try_squares<1>(board, threshold, listed<1>(empty));
      case 2:
        return try_squares<2>(board, threshold, listed<2>(empty));
      case 3:
        return try_squares<3>(board, threshold, listed<3>(empty));
      case 4:
        return last_four(board, threshold);
      default:
        return by_parity(board, threshold, empties);
    }
  }

 private:
  // Odd regions first, and within each kind the corners.
  int by_parity(const Board<Bits> board, int threshold, int empties) {
    ++nodes_;
    if (const int most = stability_bound(board, threshold, empties); most < threshold) return most;
    const Bits moves = fast_legal_moves(board, geometry_.area);
    if (!moves) {
      if (!fast_legal_moves(after_pass(board), geometry_.area)) return final_margin(board, geometry_.squares);
      return -by_parity(after_pass(board), -threshold, empties);
    }
    const Bits odd = odd_regions(geometry_.empty(board));
    int best = kBelowAnyScore;
    for (Bits left = moves; left;) {
      Bits group = (left & odd) ? left & odd : left;
      group = (group & geometry_.corners) ? group & geometry_.corners : group;
      const int bit = pop_first(group);
      left ^= single<Bits>(bit);
      const Board<Bits> next = fast_after_move(board, bit);
      best = std::max(
          best, empties == 5 ? -last_four(next, -threshold) : -by_parity(next, -threshold, empties - 1));
      if (best > threshold) break;
    }
    return best;
  }

  int last_four(const Board<Bits> board, int threshold) {
    if (const int most = stability_bound(board, threshold, 4); most < threshold) return most;
    return try_squares<4>(board, threshold, listed<4>(geometry_.empty(board)));
  }

  // The bits of the empty squares, a byte each, with those of odd regions lowest.
  template <int kEmpties>
  [[nodiscard]] HWY_INLINE std::uint32_t listed(const Bits& empty) const {
    Bits odd = odd_regions(empty);
    Bits even = empty ^ odd;
    std::uint32_t list = 0;
    for (int i = 0; i < kEmpties; ++i) {
      Bits from = odd ? odd : even;
      const int bit = pop_first(from);
      odd &= ~single<Bits>(bit);
      even &= ~single<Bits>(bit);
      list |= static_cast<std::uint32_t>(bit) << (8 * i);
    }
    return list;
  }

  // With so few squares, trying each is quicker than finding the legal ones.
  template <int kEmpties, bool kPassed = false>
  HWY_INLINE int try_squares(const Board<Bits> board, int threshold, std::uint32_t list) {
    ++nodes_;
    if constexpr (kEmpties == 1) {
      return last_square(board, static_cast<int>(list));
    } else {
      int best = kBelowAnyScore;
      for (int i = 0; i < kEmpties; ++i) {
        const int bit = static_cast<int>(list >> (8 * i) & 255);
        const Bits flipped = fast_flips(board, bit);
        if (!flipped) continue;
        const std::uint32_t before = (1U << (8 * i)) - 1;
        const std::uint32_t rest = (list & before) | (list >> 8 & ~before);
        const Board<Bits> next = {board.opponent ^ flipped, board.mover | flipped | single<Bits>(bit)};
        best = std::max(best, -try_squares<kEmpties - 1>(next, -threshold, rest));
        if (best > threshold) return best;
      }
      if (best != kBelowAnyScore) return best;
      if constexpr (kPassed) {
        return final_margin(board, geometry_.squares);
      } else {
        return -after_passing<kEmpties>(after_pass(board), -threshold, list);
      }
    }
  }

  template <int kEmpties>
  HWY_NOINLINE int after_passing(const Board<Bits> board, int threshold, std::uint32_t list) {
    return try_squares<kEmpties, true>(board, threshold, list);
  }

  // It has no branch, since a wrong prediction would cost more than all of it.
  [[nodiscard]] HWY_INLINE int last_square(const Board<Bits>& board, int bit) const {
    const int gained = last_flips(board, bit);
    const int lost = last_flips(after_pass(board), bit);
    const int if_lost = 2 * count(board.mover) - geometry_.squares;  // the square, but no disc
    const int if_passed = if_lost - 2 * lost + 2 * ((lost == 0) & (if_lost >= 0));
    return if_passed + ((if_lost + 2 + 2 * gained - if_passed) & -(gained > 0));
  }

  const Geometry<Bits>& geometry_;
  std::int64_t& nodes_;
};

}  // namespace outflank::alphabeta::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
