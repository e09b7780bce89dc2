#pragma once

// The network's input planes, from the mover's side. Batches and replay files hold these as they lie in
// memory: bitboards, and then perhaps a word of counts. See also model/encoding.h.

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "rules/board.h"
#include "rules/game.h"

namespace outflank::inline rules {

// The planes that a game uses, in their order in memory.
struct PlaneNames {
  // A function, because GCC 12 crashes on such a list as a member's default.
  static std::vector<std::string> usual_sets() { return {"mover", "opponent", "legal"}; }

  std::vector<std::string> sets = usual_sets();
  std::vector<std::string> counts;  // a byte each, which a network sees as a constant plane
};

template <class Bits>
struct Planes {
  Board<Bits> board;
  Bits legal{};

  static PlaneNames names(const Game& /*game*/) { return {}; }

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

  static PlaneNames names(const Game& game) {
    return game.limited_supply ? PlaneNames{.counts = {"mover_supply", "opponent_supply"}} : PlaneNames();
  }
};

// The board's opponent is every other seat together.
template <class Bits>
struct RoyalPlanes : Planes<Bits> {
  Bits asked{};    // the line that the mover is deciding on; `legal` then holds the two answers
  Bits waiting{};  // the lines to be asked about after it
  std::array<Bits, kMaxPlayers - 1> rivals{};  // in order of play

  static PlaneNames names(const Game& game) {
    PlaneNames planes;
    planes.sets.insert(planes.sets.end(), {"asked_line", "waiting_lines"});
    for (int step = 1; step < game.players; ++step) planes.sets.push_back("seat+" + std::to_string(step));
    return planes;
  }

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
