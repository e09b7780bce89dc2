#pragma once

#include <span>
#include <vector>

#include "common/random.h"
#include "mcts/values.h"
#include "model/example.h"

namespace outflank::selfplay {

// One action of a self-play game. A checkpoint stores unfinished games as these, as they lie in memory.
template <class Rules>
struct Ply {
  model::Example<Rules> example;  // until the game ends, its value is the search's
  std::int16_t move = 0;
  std::int16_t mover = kBlack;
  std::int32_t searched = 0;  // 0 for a random move of the opening
};

// A game in progress, with all that is needed to carry on with it.
template <class Rules>
struct SelfPlayGame {
  using Bits = typename Rules::Bits;

  SelfPlayGame(const Rules& rules, Random own_random) : random(own_random), state(rules.start()) {}

  void play(const Rules& rules, const Ply<Rules>& ply) {
    plies.push_back(ply);
    if (const std::optional<Move> move = rules.completed_move(state, ply.move)) moves.push_back(*move);
    state = rules.play(state, ply.move);
  }

  void play_random_move(const Rules& rules) {
    const auto choice = static_cast<int>(random.below(count(state.legal)));
    play(rules, {.move = static_cast<std::int16_t>(nth(state.legal, choice))});
  }

  // `policy` has an entry for each legal action, from the lowest.
  void play_searched_move(const Rules& rules, int move, const mcts::Values& value,
                          std::span<const float> policy) {
    Ply<Rules> ply{{.planes = rules.input(state),
                    .value = value.for_mover<model::Example<Rules>::kValues>(state.to_move, rules.players())},
                   static_cast<std::int16_t>(move),
                   static_cast<std::int16_t>(state.to_move),
                   1};
    const float* probability = policy.data();
    for (Bits legal = state.legal; legal;) ply.example.set_probability(pop_first(legal), *probability++);
    play(rules, ply);
  }

  Random random;
  typename Rules::State state;
  std::vector<Ply<Rules>> plies;
  std::vector<Move> moves;  // the same, as a record has them but for passes
};

}  // namespace outflank::selfplay
