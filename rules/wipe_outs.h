#pragma once

// Wipe-outs: games that end early because one side has no discs left.

#include <array>
#include <cstdlib>

#include "rules/board.h"

namespace outflank::inline rules {

// For each square, the squares a chess queen there would reach on an empty board.
template <class Bits>
const auto& queen_masks() {
  constexpr int kSide = kStride<Bits>;
  static const auto kMasks = [] {
    std::array<Bits, kSide * kSide> all{};
    for (int from = 0; from < all.size(); ++from) {
      for (int to = 0; to < all.size(); ++to) {
        const int rows = std::abs(from / kSide - to / kSide);
        const int columns = std::abs(from % kSide - to % kSide);
        if (rows == 0 || columns == 0 || rows == columns) all[from] |= single<Bits>(to);
      }
    }
    return all;
  }();
  return kMasks;
}

// Those of the legal squares that flip every opposing disc. The queen masks rule out nearly all.
template <class Bits>
Bits wipe_outs(const Board<Bits>& board, const Bits& legal) {
  Bits found{};
  if (!board.opponent) return found;
  const auto& mask = queen_masks<Bits>();
  for (Bits left = legal & mask[nth(board.opponent, 0)]; left;) {
    const int bit = pop_first(left);
    if (!(board.opponent & ~mask[bit]) && flips(board, bit) == board.opponent) found |= single<Bits>(bit);
  }
  return found;
}

// Whether the other seat can force the taking of all the victim's discs within so many moves of its own. A
// true answer is a proof. Lines in which the victim has many discs are not followed, which keeps this cheap.
template <class Rules>
bool is_doomed(const Rules& rules, const typename Rules::State& state, int victim, int moves) {
  constexpr int kManyDiscs = 12;
  const int discs = count(state.discs(victim));
  if (state.is_over()) return discs == 0;
  if (moves == 0 || discs > kManyDiscs) return false;
  const bool attacking = state.to_move != victim;
  for (auto left = state.legal; left;) {
    const auto next = rules.play(state, pop_first(left));
    if (is_doomed(rules, next, victim, attacking ? moves - 1 : moves) == attacking) return attacking;
  }
  return !attacking;
}

}  // namespace outflank::inline rules
