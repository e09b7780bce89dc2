#pragma once

// Reanalysis, as in MuZero (Schrittwieser et al., 2020): positions of the replay window are searched again
// with the newest network, which gives them better targets for less than a new game costs.

#include <span>
#include <vector>

#include "selfplay/game.h"
#include "selfplay/options.h"

namespace outflank::selfplay {

// A game that starts from the example's position, with Black to move.
template <class Rules>
SelfPlayGame<Rules> game_from(const Rules& rules, const model::Example<Rules>& example, Random random) {
  typename Rules::State state{{example.planes.board}, example.planes.legal};
  if constexpr (requires { example.planes.supplies; }) {
    if (count(state.board.mover | state.board.opponent) < Rules::kTraits.centre_plies)
      state.board.opening = state.legal;
    state.board.mover_supply = example.planes.supplies[0];
    state.board.opponent_supply = example.planes.supplies[1];
  }
  return {rules, rules.position(state), random};
}

// The new search gives the policy, and takes the part of the old one in the value. A solved value stays.
template <class Rules>
void take_new_targets(model::Example<Rules>& example, const model::Example<Rules>& searched,
                      const SelfPlayOptions& options, int squares) {
  example.policy = searched.policy;
  example.weights.policy = searched.weights.policy;
  if (squares - count(example.planes.board.mover | example.planes.board.opponent) <= options.exact_empties)
    return;
  example.value[0] = std::lerp(searched.value[0], example.value[0], options.td_lambda);
}

}  // namespace outflank::selfplay
