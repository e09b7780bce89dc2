#pragma once

// The table of games. docs/extending.md shows how to add one.

#include <array>
#include <variant>

#include "rules/games/othello.h"
#include "rules/games/reversi.h"
#include "rules/games/royal.h"
#include "rules/rules.h"

namespace outflank::inline rules {

// Each entry is a template over the layout of bits, whose instances model the concept Rules.
template <template <class Bits> class... Entry>
  requires((Rules<Entry<Bits64>> && Rules<Entry<Bits256>>) && ...)
struct GameTable {
  static constexpr std::array kTraits = {&Entry<Bits64>::kTraits...};

  // A std::variant with an alternative Of<R> for every rules class R.
  template <template <class R> class Of>
  using Variant = std::variant<Of<Entry<Bits64>>..., Of<Entry<Bits256>>...>;

  template <class Bits, class Function>
  static decltype(auto) visit(const Game& game, Function& function) {
    return find<Entry<Bits>...>(game, function);
  }

 private:
  template <class First, class... Rest, class Function>
  static decltype(auto) find(const Game& game, Function& function) {
    if constexpr (sizeof...(Rest) > 0) {
      if (game.variant != First::kTraits.name) return find<Rest...>(game, function);
    }
    return function(First(game));
  }
};

using Games = GameTable<Othello, Reversi, Royal>;

// Calls `function` with the rules of a game, so that the choice is made once, outside any hot loop:
//   with_rules(game, [&]<class Rules>(const Rules& rules) { ... });
template <class Function>
decltype(auto) with_rules(const Game& game, Function&& function) {
  return with_layout(game.size,
                     [&]<class Bits>(Bits) -> decltype(auto) { return Games::visit<Bits>(game, function); });
}

}  // namespace outflank::inline rules
