#pragma once

#include "rules/two_player_rules.h"

namespace outflank::inline rules {

// Each player has two of the four centre squares, on a diagonal.
inline StartingDiscs othello_start(const Game& game) {
  const auto [top_left, top_right, bottom_right, bottom_left] = centre_squares(game.size);
  return {{top_right, bottom_left}, {top_left, bottom_right}};
}

inline constexpr GameTraits kOthello = {.name = "othello", .start = othello_start};

template <class Bits>
struct Othello : TwoPlayerRules<Bits> {
  static constexpr const GameTraits& kTraits = kOthello;

  using TwoPlayerRules<Bits>::TwoPlayerRules;
};

}  // namespace outflank::inline rules
