#pragma once

#include <algorithm>
#include <array>

#include "rules/board.h"
#include "rules/game.h"

namespace outflank::inline rules {

// A player's place in the order of play.
using Seat = int;
inline constexpr Seat kBlack = 0;
inline constexpr Seat kWhite = 1;
inline constexpr Seat kNobody = -1;

// In a game for two.
constexpr Seat other(Seat seat) { return 1 - seat; }

// How a game ends for one seat.
struct Score {
  int margin = 0;   // over its best rival, with the empty squares going to a sole winner
  int leaders = 2;  // how many seats tie, if the margin is 0

  // Its fraction of the win: 1, 0, or an equal part among the seats that tie.
  [[nodiscard]] constexpr double share() const { return margin > 0 ? 1 : margin == 0 ? 1.0 / leaders : 0; }
};

// Every seat's discs.
template <class Bits>
struct Discs {
  std::array<Bits, kMaxPlayers> of{};

  friend constexpr auto operator<=>(const Discs&, const Discs&) = default;

  [[nodiscard]] constexpr Bits all() const {
    Bits occupied{};
    for (const Bits& discs : of) occupied |= discs;
    return occupied;
  }

  // With every other seat as the opponent.
  [[nodiscard]] constexpr Board<Bits> seen_by(Seat seat) const { return {of[seat], all() ^ of[seat]}; }

  constexpr void give(Seat seat, const Bits& squares) {
    for (Bits& discs : of) discs &= ~squares;
    of[seat] |= squares;
  }

  [[nodiscard]] constexpr Score score(Seat seat, int players, int squares) const {
    const int own = count(of[seat]);
    int best_rival = 0;
    int leaders = 0;
    for (Seat rival = 0; rival < players; ++rival) {
      if (rival != seat) best_rival = std::max(best_rival, count(of[rival]));
    }
    const int most = std::max(own, best_rival);
    for (Seat each = 0; each < players; ++each) leaders += count(of[each]) == most ? 1 : 0;
    const int empties = leaders == 1 ? squares - count(all()) : 0;
    return {own - best_rival + (own == most ? empties : -empties), leaders};
  }
};

}  // namespace outflank::inline rules
