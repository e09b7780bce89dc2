#pragma once

#include <array>

#include "rules/board.h"
#include "rules/game.h"

namespace outflank::alphabeta {

// The parts of a board of one size.
template <class Bits>
struct Geometry {
  int size = 0;
  int squares = 0;
  Bits area{};
  Bits end_rows{};     // the top and bottom edges
  Bits end_columns{};  // the left and right edges
  Bits edges{};
  Bits corners{};
  Bits ring{};  // one square in from the edges
  std::array<Bits, 4> quadrants{};

  static const Geometry& of(int size);

  [[nodiscard]] constexpr Bits empty(const Board<Bits>& board) const {
    return area & ~(board.mover | board.opponent);
  }
};

// The squares of a set and all that touch them. Some may lie outside a small board.
template <class Bits>
constexpr Bits spread(const Bits& bits) {
  constexpr int kDown = kStride<Bits>;
  constexpr Bits kNotFirst = rectangle<Bits>(kDown, 1, kDown);
  const Bits row = bits | ((bits << 1) & kNotFirst) | ((bits & kNotFirst) >> 1);
  return row | (row << kDown) | (row >> kDown);
}

template <class Bits>
constexpr Geometry<Bits> make_geometry(int size) {
  const int half = size / 2;
  Geometry<Bits> parts{.size = size, .squares = size * size, .area = board_area<Bits>(size)};
  parts.end_rows = parts.area ^ rectangle<Bits>(size - 1, 0, size) ^ rectangle<Bits>(1, 0, size);
  parts.end_columns = parts.area ^ rectangle<Bits>(size, 1, size - 1);
  parts.edges = parts.end_rows | parts.end_columns;
  parts.corners = parts.end_rows & parts.end_columns;
  parts.ring = spread(parts.edges) & parts.area & ~parts.edges;
  for (int side = 0; side < 2; ++side) {
    parts.quadrants[side] = rectangle<Bits>(half, side * half, (side + 1) * half);
    parts.quadrants[2 + side] = rectangle<Bits>(size, side * half, (side + 1) * half) ^ parts.quadrants[side];
  }
  return parts;
}

template <class Bits>
const Geometry<Bits>& Geometry<Bits>::of(int size) {
  static const auto kAll = [] {
    std::array<Geometry, kStride<Bits> + 1> all{};
    for (int side = kMinSize; side <= kStride<Bits>; ++side) all[side] = make_geometry<Bits>(side);
    return all;
  }();
  return kAll[size];
}

}  // namespace outflank::alphabeta
