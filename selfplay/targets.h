#pragma once

#include "alphabeta/solver.h"
#include "selfplay/game.h"
#include "selfplay/options.h"

namespace outflank {

// Fills in the targets of a finished game's plies, from the last to the first.
//
// The value target is TD(lambda): a ply's own search value, mixed with the target of the ply after it. Near
// the end the solver's value takes its place, and so reaches the earlier plies free of the endgame's
// blunders.
template <class Rules>
void set_targets(SelfPlayGame<Rules>& game, const Rules& rules, const Outcome& outcome,
                 const SelfPlayOptions& options, Solver& solver) {
  const auto& end = game.state;
  const Values result(end.to_move, outcome(rules.margin(end)));
  Values target = result;
  for (auto ply = game.plies.rbegin(); ply != game.plies.rend() && ply->searched != 0; ++ply) {
    auto& example = ply->example;
    const auto& board = example.planes.board;
    if (outcome.squares - count(board.mover | board.opponent) <= options.exact_empties) {
      target =
          Values(ply->mover, outcome(solver.score(Position::from_board(board, ply->mover, rules.size()))));
    } else {
      target = (1 - options.td_lambda) * Values(ply->mover, example.value) + options.td_lambda * target;
    }
    example.value = target[ply->mover];
    example.outcome = result[ply->mover];
    example.final_discs = ply->mover == end.to_move ? end.board : after_pass(end.board);
  }
}

}  // namespace outflank
