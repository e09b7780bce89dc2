#pragma once

#include <stdexcept>

#include "rules/variants.h"

namespace outflank::alphabeta {

// with_rules(), for the games that alpha-beta serves: those that the solver plays.
template <class Result, class Function>
Result with_served_rules(const Game& game, Function function) {
  return with_rules(game, [&]<class Rules>(const Rules& rules) -> Result {
    if constexpr (Rules::kTraits.has_solver) {
      return function(rules);
    } else {
      throw std::invalid_argument("alpha-beta does not play " + game.name());
    }
  });
}

}  // namespace outflank::alphabeta
