#pragma once

#include <span>

#include "selfplay/game.h"
#include "selfplay/options.h"
#include "selfplay/transcript.h"

namespace outflank::selfplay {

// Plays the moves of a new game that come before its first search, and are not learned from: one of the given
// openings, if there are any, and then a random number of random moves. These vary the games far more than
// the search's noise does.
template <class Rules>
void play_opening(SelfPlayGame<Rules>& game, const Rules& rules, const SelfPlayOptions& options,
                  std::span<const Transcript> openings) {
  if (!openings.empty()) {
    const Transcript& opening = openings[game.random.below(openings.size())];
    game.restart(rules, opening.start);
    for (const Move move : opening.moves) game.play_given_move(rules, move);
  }
  const std::size_t plies = game.plies.size() + game.random.below(options.random_plies + 1);
  while (game.plies.size() < plies && !game.state.is_over()) game.play_random_move(rules);
}

}  // namespace outflank::selfplay
