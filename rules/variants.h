#pragma once

#include "rules/othello.h"
#include "rules/royal.h"

namespace outflank::inline rules {

// Calls `function` with the rules of a game, so that the choice is made once, outside any hot loop:
//   with_rules(game, [&]<class Rules>(const Rules& rules) { ... });
template <class Function>
decltype(auto) with_rules(const Game& game, Function&& function) {
  return with_layout(game.size, [&]<class Bits>(Bits) -> decltype(auto) {
    if (game.is_royal()) return function(Royal<Bits>(game));
    if (game.is_reversi()) return function(Reversi<Bits>(game));
    return function(Othello<Bits>(game));
  });
}

}  // namespace outflank::inline rules
