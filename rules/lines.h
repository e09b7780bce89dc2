#pragma once

// A move's lines taken one at a time, for Royal Reversi, where the mover chooses among them. The board's
// `opponent` is every other seat together.

#include "rules/board.h"
#include "rules/square.h"

namespace outflank::inline rules {

// The discs that a move on `bit` encloses in one direction.
template <class Bits>
constexpr Bits enclosed(const Board<Bits>& board, int bit, int direction) {
  constexpr int kSide = kStride<Bits>;
  const auto [rows, columns] = kDirectionSteps[direction];
  Bits line{};
  for (int row = bit / kSide + rows, column = bit % kSide + columns;
       row >= 0 && row < kSide && column >= 0 && column < kSide; row += rows, column += columns) {
    const int reached = row * kSide + column;
    if (!contains(board.opponent, reached)) return contains(board.mover, reached) ? line : Bits{};
    line |= single<Bits>(reached);
  }
  return {};
}

template <class Bits>
constexpr LineSet enclosed_lines(const Board<Bits>& board, int bit) {
  LineSet lines = 0;
  for (int direction = 0; direction < kDirections; ++direction) {
    if (enclosed(board, bit, direction)) lines |= 1 << direction;
  }
  return lines;
}

template <class Bits>
constexpr Bits discs_on_lines(const Board<Bits>& board, int bit, LineSet lines) {
  Bits discs{};
  for (Bits64 left = lines; left != 0;) discs |= enclosed(board, bit, pop_first(left));
  return discs;
}

}  // namespace outflank::inline rules
