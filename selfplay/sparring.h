#pragma once

// Sparring: in a few games, one side plays for a while as a beginner does, taking the most discs it can.
//
// Good players keep few discs, so self-play alone never shows what too few leads to, and a network that
// learns from it loses every disc to a greedy opponent. Both sides' positions are still searched and learned
// from.

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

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

// The fewest discs that the mover can be left with, after this action and the next move.
template <class Rules>
int discs_left_at_worst(const Rules& rules, const typename Rules::State& state, int action) {
  const auto next = rules.play(state, action);
  int fewest = count(next.discs(state.to_move));
  if (next.is_over() || next.to_move == state.to_move) return fewest;
  for (auto left = next.legal; left;)
    fewest = std::min(fewest, count(rules.play(next, pop_first(left)).discs(state.to_move)));
  return fewest;
}

// Makes a policy target wary of moves that come close to a wipe-out. A search can walk along that edge, but a
// network alone cannot tell one disc left from none. The penalty grows with the mover's `value`, so that
// a side that is well ahead plays safe, and close games are learned as they are.
template <class Rules>
void keep_clear_of_wipe_outs(const Rules& rules, const typename Rules::State& state, float value,
                             std::span<float> policy) {
  constexpr int kSafeDiscs = 10;
  constexpr int kMostFlips = 8;  // that a move is likely to make
  constexpr float kPenalty = 8;  // in logits, for each disc short of safety
  const float lead = std::clamp(4 * value, 0.0F, 1.0F);
  if (rules.players() != 2 || state.is_mid_move() || lead == 0) return;
  const int total = count(state.discs(kBlack)) + count(state.discs(kWhite));
  const int safe = std::min(kSafeDiscs, total / 3);
  if (count(state.discs(state.to_move)) > safe + kMostFlips) return;
  float sum = 0;
  auto left = state.legal;
  for (float& probability : policy) {
    const int shortfall = std::max(0, safe - discs_left_at_worst(rules, state, pop_first(left)));
    sum += probability *= std::exp(-kPenalty * lead * static_cast<float>(shortfall));
  }
  for (float& probability : policy) probability /= sum;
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
