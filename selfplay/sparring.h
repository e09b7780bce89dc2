#pragma once

// Sparring: in a few games, one side plays for a while as a beginner does, taking the most discs it can.
//
// Good players keep few discs, so self-play alone never shows what too few leads to, and a network that
// learns from it loses every disc to a greedy opponent. Both sides' positions are still searched and learned
// from.

#include <algorithm>
#include <optional>

#include "selfplay/game.h"

namespace outflank::selfplay {

template <class Rules>
int greediest_action(const Rules& rules, const typename Rules::State& state, Random& random) {
  int best = 0;
  double most = -1;
  for (auto left = state.legal; left;) {
    const int action = pop_first(left);
    const double discs = count(rules.play(state, action).discs(state.to_move)) + random.uniform();
    if (discs > most) {
      most = discs;
      best = action;
    }
  }
  return best;
}

// The move that replaces the search's, if the mover is sparring. A spell begins at a side's first search, in
// `share` of the games. The plies say whether one is under way, so a save needs nothing more.
template <class Rules>
std::optional<int> sparring_action(SelfPlayGame<Rules>& game, const Rules& rules, float share) {
  constexpr double kGoesOn = 0.96;  // so a spell lasts 25 moves, on average
  constexpr double kGreedy = 0.8;   // the other moves are random
  if (share == 0 || rules.players() != 2 || game.state.is_mid_move()) return std::nullopt;
  const auto previous = std::find_if(game.plies.rbegin(), game.plies.rend(), [&](const Ply<Rules>& ply) {
    return ply.source != MoveSource::kOpening && ply.mover == game.state.to_move;
  });
  const bool is_first = previous == game.plies.rend();
  if (!is_first && previous->source != MoveSource::kSparring) return std::nullopt;
  if (game.random.uniform() >= (is_first ? share / 2 : kGoesOn)) return std::nullopt;
  if (game.random.uniform() < kGreedy) return greediest_action(rules, game.state, game.random);
  return game.random_action();
}

}  // namespace outflank::selfplay
