#pragma once

#include "alphabeta/solver/solver.h"
#include "selfplay/game.h"
#include "selfplay/options.h"

namespace outflank::selfplay {

// The exact values of a game's positions from `empties` empty squares on, in order; none without a solver.
template <class Rules>
std::vector<mcts::Values> solve_last_plies(const SelfPlayGame<Rules>& game, const Rules& rules,
                                           const model::ValueScale& scale, int empties,
                                           alphabeta::Solver& solver) {
  std::vector<mcts::Values> values;
  if constexpr (Rules::kTraits.has_solver) {
    std::vector<typename Rules::State> states;
    typename Rules::State state = rules.state(game.start);
    for (const Ply<Rules>& ply : game.plies) {
      const int discs = count(state.board.mover | state.board.opponent);
      if (scale.squares - discs <= empties && ply.was_searched()) states.push_back(state);
      state = rules.play(state, ply.move);
    }
    // From the end, so that each proof finds the later ones in the solver's table.
    values.resize(states.size());
    for (std::size_t index = states.size(); index-- > 0;)
      values[index] = mcts::Values(states[index].to_move,
                                   scale.value(Score{solver.score(rules.position(states[index]))}));
  }
  return values;
}

// Fills in the targets of a finished game's plies, from the last to the first.
//
// The value target is TD(lambda): a ply's own search value, mixed with the target of the ply after it. Near
// the end the solver's value takes its place, and so reaches the earlier plies free of the endgame's
// blunders. A sparring or levelling move is not the search's choice, so what follows it counts only if it
// beat the search's value.
template <class Rules>
void set_targets(SelfPlayGame<Rules>& game, const Rules& rules, const model::ValueScale& scale,
                 const SelfPlayOptions& options, alphabeta::Solver& solver) {
  constexpr std::size_t kValues = model::Example<Rules>::kValues;
  const int players = rules.players();
  const auto& end = game.state;
  const mcts::Values result = mcts::final_values(rules, end, scale);
  const std::vector<mcts::Values> exact = solve_last_plies(game, rules, scale, options.exact_empties, solver);
  auto solved = exact.rbegin();
  mcts::Values target = result;
  for (auto ply = game.plies.rbegin(); ply != game.plies.rend() && ply->was_searched(); ++ply) {
    model::Example<Rules>& example = ply->example;
    if (solved != exact.rend()) {
      target = *solved++;
    } else {
      const mcts::Values searched = mcts::Values::from_mover(example.value, ply->mover, players);
      if (ply->source == MoveSource::kSearch) {
        target = (1 - options.td_lambda) * searched + options.td_lambda * target;
      } else if (searched[ply->mover] > target[ply->mover]) {
        target = searched;
      }
    }
    example.value = target.for_mover<kValues>(ply->mover, players);
    example.outcome = result.for_mover<kValues>(ply->mover, players);
    for (int step = 0; step < players; ++step)
      example.final_discs[step] = end.discs((ply->mover + step) % players);
  }
}

}  // namespace outflank::selfplay
