#pragma once

// What the original Reversi adds to a board. These overloads stand in for those of rules/board.h, so a search
// that is written for any type of board plays both games.

#include "rules/board.h"

namespace outflank::inline rules {

// A supply that no game can use up.
inline constexpr int kEndlessSupply = 255;

template <class Bits>
struct ReversiBoard : Board<Bits> {
  Bits opening{};  // the centre squares that are still to be filled
  int mover_supply = kEndlessSupply;
  int opponent_supply = kEndlessSupply;

  friend constexpr bool operator==(const ReversiBoard&, const ReversiBoard&) = default;
};

template <class Bits>
constexpr Bits legal_moves(const ReversiBoard<Bits>& board, const Bits& area) {
  if (board.mover_supply == 0) return {};
  return board.opening ? board.opening : legal_moves(static_cast<const Board<Bits>&>(board), area);
}

// No line fits within the four centre squares, so the opening's moves flip nothing.
template <class Bits>
constexpr ReversiBoard<Bits> after_move(const ReversiBoard<Bits>& board, int bit) {
  return {after_move(static_cast<const Board<Bits>&>(board), bit), board.opening & ~single<Bits>(bit),
          board.opponent_supply, board.mover_supply - 1};
}

template <class Bits>
constexpr ReversiBoard<Bits> after_pass(const ReversiBoard<Bits>& board) {
  return {{board.opponent, board.mover}, board.opening, board.opponent_supply, board.mover_supply};
}

// Whether Othello's rules give the same game from here, with this many squares empty.
template <class Bits>
constexpr bool plays_as_othello(const Board<Bits>& /*board*/, int /*empties*/) {
  return true;
}

template <class Bits>
constexpr bool plays_as_othello(const ReversiBoard<Bits>& board, int empties) {
  return !board.opening && board.mover_supply >= empties && board.opponent_supply >= empties;
}

}  // namespace outflank::inline rules
