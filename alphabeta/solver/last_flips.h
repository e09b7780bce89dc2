#pragma once

// How many discs a move on the last empty square flips. With every other square taken, that follows from the
// mover's discs alone, so a table gives it for each line through the square.

#include <array>
#include <cstdint>

#include "rules/board.h"
#include "rules/rays.h"

namespace outflank::alphabeta {
namespace detail {

// [the square's place on its line, the mover's discs on the line]
inline constexpr auto kLineFlips = [] {
  std::array<std::array<std::uint8_t, 256>, 8> flips{};
  for (int place = 0; place < 8; ++place) {
    for (unsigned discs = 0; discs < 256; ++discs) {
      const unsigned above = discs >> (place + 1);
      const auto below = static_cast<std::uint8_t>(discs << (8 - place));
      flips[place][discs] =
          (above != 0 ? std::countr_zero(above) : 0) + (below != 0 ? std::countl_zero(below) : 0);
    }
  }
  return flips;
}();

inline constexpr auto kDiagonals = [] {
  std::array<std::array<Bits64, 2>, 64> diagonals{};
  for (int bit = 0; bit < 64; ++bit)
    diagonals[bit] = {kRays[bit].up[2] | kRays[bit].down[2], kRays[bit].up[3] | kRays[bit].down[3]};
  return diagonals;
}();

}  // namespace detail

// A multiplication gathers a line's squares into the top byte ("kindergarten bitboards").
[[gnu::always_inline]] inline int last_flips(const Board<Bits64>& board, unsigned bit) {
  constexpr Bits64 kFirstColumn = 0x0101010101010101;
  constexpr Bits64 kColumnToByte = 0x0102040810204080;
  const unsigned column = bit % 8;
  const auto& by_column = detail::kLineFlips[column];
  return by_column[board.mover >> (bit - column) & 255] +
         detail::kLineFlips[bit / 8][(board.mover >> column & kFirstColumn) * kColumnToByte >> 56] +
         by_column[(board.mover & detail::kDiagonals[bit][0]) * kFirstColumn >> 56] +
         by_column[(board.mover & detail::kDiagonals[bit][1]) * kFirstColumn >> 56];
}

inline int last_flips(const Board<Bits256>& board, unsigned bit) {
  return count(flips(board, static_cast<int>(bit)));
}

}  // namespace outflank::alphabeta
