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

// Where a symmetry sends cell number `index` of a board kept in rows of `stride`. Symmetry 0 is the identity;
// of its bits, 4 transposes the board, and then 1 mirrors the columns and 2 the rows.
constexpr int transform_index(int index, int stride, int symmetry, int size) {
  int row = (symmetry & 4) != 0 ? index % stride : index / stride;
  int column = (symmetry & 4) != 0 ? index / stride : index % stride;
  if ((symmetry & 1) != 0) column = size - 1 - column;
  if ((symmetry & 2) != 0) row = size - 1 - row;
  return row * stride + column;
}

// A pass stays a pass.
constexpr Move transform(Move move, int symmetry, int size) {
  return move == kPass ? kPass : transform_index(move, size, symmetry, size);
}

template <class Bits>
constexpr int transform_bit(int bit, int symmetry, int size) {
  return transform_index(bit, kStride<Bits>, symmetry, size);
}

// The symmetry that undoes this one. All but the two quarter turns undo themselves.
constexpr int inverse(int symmetry) { return symmetry == 5 || symmetry == 6 ? 11 - symmetry : symmetry; }

// The same for every square of a set.
Bits64 transform_bits(Bits64 bits, int symmetry, int size);
Bits256 transform_bits(Bits256 bits, int symmetry, int size);

}  // namespace outflank
