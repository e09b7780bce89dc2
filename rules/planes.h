#pragma once

// A position as a network sees it, from the mover's side. Batches and replay files hold these as they lie in
// memory: sets of squares, and then perhaps a word of counts. model/encoding.h names the parts.

#include <array>
#include <cstdint>

#include "rules/board.h"
#include "rules/game.h"

namespace outflank::inline rules {

template <class Bits>
struct Planes {
  Board<Bits> board;
  Bits legal{};

  // Calls visit() on each set that holds squares, which is what a symmetry moves.
  template <class Visit>
  void for_each_set(Visit visit) {
    visit(board.mover);
    visit(board.opponent);
    visit(legal);
  }
};

template <class Bits>
struct ReversiPlanes : Planes<Bits> {
  std::array<std::uint8_t, 8> supplies{};  // the mover's, the opponent's, and padding
};

// The board's opponent is every other seat together.
template <class Bits>
struct RoyalPlanes : Planes<Bits> {
  Bits asked{};    // the line that the mover is deciding on; `legal` then holds the two answers
  Bits waiting{};  // the lines to be asked about after it
  std::array<Bits, kMaxPlayers - 1> rivals{};  // in order of play

  template <class Visit>
  void for_each_set(Visit visit) {
    visit(this->board.mover);
    visit(this->board.opponent);
    if (!asked) visit(this->legal);
    visit(asked);
    visit(waiting);
    for (Bits& discs : rivals) visit(discs);
  }
};

}  // namespace outflank::inline rules
