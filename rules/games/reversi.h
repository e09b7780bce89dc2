#pragma once

#include "rules/reversi_board.h"
#include "rules/two_player_rules.h"

namespace outflank::inline rules {

// The original Reversi: the board starts empty, and each player owns half the discs.
inline constexpr GameTraits kReversi = {
    .name = "reversi", .centre_plies = 4, .has_supply = true, .has_solver = true, .has_patterns = true};

template <class Bits>
struct Reversi : TwoPlayerRules<Bits, ReversiBoard<Bits>> {
  using Base = TwoPlayerRules<Bits, ReversiBoard<Bits>>;
  using Input = ReversiPlanes<Bits>;
  static constexpr const GameTraits& kTraits = kReversi;

  using Base::Base;

  static Input input(const typename Base::State& state) {
    return {{state.board, state.legal},
            {static_cast<std::uint8_t>(state.board.mover_supply),
             static_cast<std::uint8_t>(state.board.opponent_supply)}};
  }
};

}  // namespace outflank::inline rules
