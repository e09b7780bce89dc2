#pragma once

#include "rules/two_player_rules.h"

namespace outflank::inline rules {

// Each player has two of the four centre squares, on a diagonal.
inline StartingDiscs othello_start(const Game& game) {
  const auto [top_left, top_right, bottom_right, bottom_left] = centre_squares(game.size);
  return {{top_right, bottom_left}, {top_left, bottom_right}};
}

// 6x6 was solved by Feinstein (1993), and 8x8 by Takizawa (2023).
inline std::optional<int> othello_perfect_margin(int size) {
  if (size > 8) return std::nullopt;
  return size == 4 ? -10 : size == 6 ? -4 : 0;
}

inline constexpr GameTraits kOthello = {.name = "othello",
                                        .start = othello_start,
                                        .has_solver = true,
                                        .has_patterns = true,
                                        .has_protocols = true,
                                        .has_standard_records = true,
                                        .perfect_margin = othello_perfect_margin};

template <class Bits>
struct Othello : TwoPlayerRules<Bits> {
  static constexpr const GameTraits& kTraits = kOthello;

  using TwoPlayerRules<Bits>::TwoPlayerRules;
};

}  // namespace outflank::inline rules
