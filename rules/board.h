#pragma once

// Placement and flipping on bitboards: the whole of Othello's rules but for whose turn it is.

#include "rules/bits.h"

namespace outflank::inline rules {

// The discs, from the point of view of the side to move.
template <class Bits>
struct Board {
  Bits mover{};
  Bits opponent{};

  friend constexpr auto operator<=>(const Board&, const Board&) = default;
};

namespace detail {

// A run that goes sideways cannot pass through the layout's outer columns; masking them stops it wrapping.
template <class Bits>
inline constexpr Bits kInnerColumns = rectangle<Bits>(kStride<Bits>, 1, kStride<Bits> - 1);

// Towards higher bits for a positive step.
template <int kStep, class Bits>
constexpr Bits shifted(const Bits& bits) {
  if constexpr (kStep > 0) {
    return bits << kStep;
  } else {
    return bits >> -kStep;
  }
}

// The unbroken runs of `through` that start next to a square of `from`: a parallel prefix fill (Kogge-Stone)
// that advances two squares a step.
template <int kStep, class Bits>
constexpr Bits runs(const Bits& from, const Bits& through) {
  const Bits pairs = through & shifted<kStep>(through);
  Bits run = through & shifted<kStep>(from);
  run |= through & shifted<kStep>(run);
  for (int length = 2; length < kStride<Bits> - 2; length += 2) run |= pairs & shifted<2 * kStep>(run);
  return run;
}

// The union of visit<step>(discs that a run in that direction may cross) over the eight directions.
template <class Bits, class Visit>
constexpr Bits over_directions(const Bits& opponent, Visit visit) {
  constexpr int kDown = kStride<Bits>;
  const Bits inner = opponent & kInnerColumns<Bits>;
  const auto both_ways = [&]<int kStep>(std::integral_constant<int, kStep>, const Bits& through) {
    return visit.template operator()<kStep>(through) | visit.template operator()<-kStep>(through);
  };
  return both_ways(std::integral_constant<int, 1>(), inner) |
         both_ways(std::integral_constant<int, kDown>(), opponent) |
         both_ways(std::integral_constant<int, kDown - 1>(), inner) |
         both_ways(std::integral_constant<int, kDown + 1>(), inner);
}

}  // namespace detail

// The linker keeps any one copy of an inline function, perhaps from a folder that is built at -O1. So these
// are flattened, which makes every copy a fast one.

// The squares of `area` on which the mover may place a disc.
template <class Bits>
[[gnu::flatten]] constexpr Bits legal_moves(const Board<Bits>& board, const Bits& area) {
  const Bits ends = detail::over_directions(board.opponent, [&]<int kStep>(const Bits& through) {
    return detail::shifted<kStep>(detail::runs<kStep>(board.mover, through));
  });
  return ends & area & ~(board.mover | board.opponent);
}

// The discs that a move on the empty square `bit` flips; none if it is not legal.
template <class Bits>
[[gnu::flatten]] constexpr Bits flips(const Board<Bits>& board, int bit) {
  const Bits placed = single<Bits>(bit);
  return detail::over_directions(board.opponent, [&]<int kStep>(const Bits& through) {
    const Bits run = detail::runs<kStep>(placed, through);
    return (detail::shifted<kStep>(run) & board.mover) ? run : Bits{};
  });
}

// The same two for the wide layout, where a fill of the full length costs too much.
Bits256 legal_moves(const Board<Bits256>& board, const Bits256& area);
Bits256 flips(const Board<Bits256>& board, int bit);

// The board after a legal move, seen by the other side.
template <class Bits>
constexpr Board<Bits> after_move(const Board<Bits>& board, int bit) {
  const Bits flipped = flips(board, bit);
  return {board.opponent ^ flipped, board.mover | flipped | single<Bits>(bit)};
}

template <class Bits>
constexpr Board<Bits> after_pass(const Board<Bits>& board) {
  return {board.opponent, board.mover};
}

// The mover's margin in a finished game on a board of `squares` squares. The empty ones go to the winner.
template <class Bits>
constexpr int final_margin(const Board<Bits>& board, int squares) {
  const int own = count(board.mover);
  const int other = count(board.opponent);
  if (own == other) return 0;
  return own > other ? squares - 2 * other : 2 * own - squares;
}

}  // namespace outflank::inline rules
