#pragma once

// The four lines through each square of the one-word layout.

#include <array>

#include "rules/bits.h"

namespace outflank::inline rules {

// From a square to the next along its row, its column and its two diagonals, in bits.
inline constexpr std::array<Bits64, 4> kLineSteps = {1, 8, 7, 9};

// Each line's squares on either side of a square: those with higher bits, and those with lower.
struct alignas(64) Rays {
  std::array<Bits64, 4> up{};
  std::array<Bits64, 4> down{};
};

inline constexpr std::array<Rays, 64> kRays = [] {
  constexpr std::array kColumnSteps = {1, 0, -1, 1};
  std::array<Rays, 64> rays{};
  for (int from = 0; from < 64; ++from) {
    for (int line = 0; line < 4; ++line) {
      const auto step = static_cast<int>(kLineSteps[line]);
      for (int to = from + step; to < 64 && to % 8 == (to - step) % 8 + kColumnSteps[line]; to += step) {
        rays[from].up[line] |= single<Bits64>(to);
        rays[to].down[line] |= single<Bits64>(from);
      }
    }
  }
  return rays;
}();

}  // namespace outflank::inline rules
