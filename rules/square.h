#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/bits.h"

namespace outflank::inline rules {

// A square, numbered row * size + column from a1 at the top left, or kPass. Files, protocols and exported
// models count this way; only hot loops work with bit numbers. A bare square turns every line that it
// encloses. A Royal Reversi move that turns fewer carries them in its higher bits.
using Move = int;
inline constexpr Move kPass = -1;

struct Step {
  int rows;
  int columns;
};

// Clockwise from north, which is towards row 1.
inline constexpr int kDirections = 8;
inline constexpr std::array<Step, kDirections> kDirectionSteps = {
    {{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}}};
inline constexpr std::array<std::string_view, kDirections> kDirectionNames = {"n", "ne", "e", "se",
                                                                              "s", "sw", "w", "nw"};

// Lines from one square, a bit for each direction.
using LineSet = int;

constexpr Move with_lines(Move square, LineSet lines) { return square | lines << 8; }
constexpr Move move_square(Move move) { return move < 0 ? move : move & 255; }
constexpr LineSet move_lines(Move move) { return move < 0 ? 0 : move >> 8; }

constexpr int bit_of(Move square, int size) { return square / size * stride_for(size) + square % size; }
constexpr Move square_of(int bit, int size) { return bit / stride_for(size) * size + bit % stride_for(size); }

// The four in the middle of a board of even size, clockwise from the top left.
constexpr std::array<Move, 4> centre_squares(int size) {
  const Move top_left = (size / 2 - 1) * (size + 1);
  return {top_left, top_left + 1, top_left + size + 1, top_left + size};
}

// Such as "n+se".
std::string line_names(LineSet lines);

// Such as "f5", "j10", "e4:n+se" or "pass".
std::string move_name(Move move, int size);

// With spaces between them.
std::string move_names(const std::vector<Move>& moves, int size);

// Reads a move on this board, or "pass", "pa" or "--", in either case.
std::optional<Move> parse_move(std::string_view text, int size);

// The dihedral group of the square: four rotations, each with or without a reflection.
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

constexpr int transform_direction(int direction, int symmetry) {
  if ((symmetry & 4) != 0) direction = 6 - direction;
  if ((symmetry & 1) != 0) direction = -direction;
  if ((symmetry & 2) != 0) direction = 4 - direction;
  return direction & (kDirections - 1);
}

// A pass stays a pass.
constexpr Move transform(Move move, int symmetry, int size) {
  if (move == kPass) return kPass;
  LineSet lines = 0;
  for (Bits64 left = move_lines(move); left != 0;)
    lines |= 1 << transform_direction(pop_first(left), symmetry);
  return with_lines(transform_index(move_square(move), size, symmetry, size), lines);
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

}  // namespace outflank::inline rules
