#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rules/bits.h"

namespace outflank {

// A square, numbered row * size + column from a1 at the top left, or kPass. Files, protocols and exported
// models count this way; only hot loops work with bit numbers.
using Move = int;
inline constexpr Move kPass = -1;

constexpr int bit_of(Move square, int size) { return square / size * stride_for(size) + square % size; }
constexpr Move square_of(int bit, int size) { return bit / stride_for(size) * size + bit % stride_for(size); }

// Such as "f5", "j10" or "pass".
std::string move_name(Move move, int size);

// Reads a square of this board, or "pass", "pa" or "--", in either case.
std::optional<Move> parse_move(std::string_view text, int size);

inline constexpr int kSymmetries = 8;

// Where a symmetry sends a square. Symmetry 0 is the identity; of its bits, 4 transposes the board, and then
// 1 mirrors the columns and 2 the rows. A pass stays a pass.
constexpr Move transform(Move move, int symmetry, int size) {
  if (move == kPass) return kPass;
  int row = (symmetry & 4) != 0 ? move % size : move / size;
  int column = (symmetry & 4) != 0 ? move / size : move % size;
  if ((symmetry & 1) != 0) column = size - 1 - column;
  if ((symmetry & 2) != 0) row = size - 1 - row;
  return row * size + column;
}

// The symmetry that undoes this one. All but the two quarter turns undo themselves.
constexpr int inverse(int symmetry) { return symmetry == 5 || symmetry == 6 ? 11 - symmetry : symmetry; }

// The same for every square of a set.
Bits64 transform_bits(Bits64 bits, int symmetry, int size);
Bits256 transform_bits(Bits256 bits, int symmetry, int size);

}  // namespace outflank
