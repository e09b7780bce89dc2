#pragma once

#include <span>
#include <vector>

#include "common/random.h"
#include "mcts/values.h"
#include "model/example.h"

namespace outflank::selfplay {

// What chose a ply's move. Saves hold these numbers.
enum class MoveSource : std::int32_t {  // NOLINT(performance-enum-size)
  kOpening = 0,                         // which gives no example
  kSearch = 1,
  kSparring = 2,   // the position was searched, but another move was played; see sparring.h
  kLevelling = 3,  // likewise; see levelling.h
};

// One action of a self-play game, with the training example that it gives. A save stores unfinished games as
// these, as they lie in memory.
template <class Rules>
struct Ply {
  model::Example<Rules> example;  // until the game ends, its value is the search's
  std::int16_t move = 0;
  std::int16_t mover = kBlack;
  MoveSource source = MoveSource::kOpening;

  [[nodiscard]] bool was_searched() const { return source != MoveSource::kOpening; }
};

// The actions that make up a move: one, unless the game splits its moves. None if the move is not legal.
template <class Rules>
std::vector<int> actions_of(const Rules& rules, const typename Rules::State& state, Move move) {
  for (auto legal = state.legal; legal;) {
    const int action = pop_first(legal);
    const std::optional<Move> completed = rules.completed_move(state, action);
    if (completed == move) return {action};
    if (completed) continue;
    std::vector<int> actions = actions_of(rules, rules.play(state, action), move);
    if (actions.empty()) continue;
    actions.insert(actions.begin(), action);
    return actions;
  }
  return {};
}

// A game in progress, with all that is needed to carry on with it.
template <class Rules>
struct SelfPlayGame {
  using Bits = typename Rules::Bits;

  SelfPlayGame(const Rules& rules, const Position& from, Random own_random)
      : random(own_random), start(from), state(rules.state(from)) {}

  // Drops the moves so far. The random stream goes on.
  void restart(const Rules& rules, const Position& from) {
    start = from;
    state = rules.state(from);
    plies.clear();
    moves.clear();
    searched_plies = 0;
  }

  void play(const Rules& rules, const Ply<Rules>& ply) {
    plies.push_back(ply);
    searched_plies += ply.was_searched() ? 1 : 0;
    if (const std::optional<Move> move = rules.completed_move(state, ply.move)) moves.push_back(*move);
    state = rules.play(state, ply.move);
  }

  int random_action() { return nth(state.legal, static_cast<int>(random.below(count(state.legal)))); }

  void play_random_move(const Rules& rules) {
    play(rules, {.move = static_cast<std::int16_t>(random_action())});
  }

  // A legal move as a record has it, and not a pass.
  void play_given_move(const Rules& rules, Move move) {
    for (const int action : actions_of(rules, state, move))
      play(rules, {.move = static_cast<std::int16_t>(action)});
  }

  // `policy` has an entry for each legal action, from the lowest.
  void play_searched_move(const Rules& rules, int move, const mcts::Values& value,
                          std::span<const float> policy, MoveSource source = MoveSource::kSearch) {
    Ply<Rules> ply{{.planes = rules.input(state),
                    .value = value.for_mover<model::Example<Rules>::kValues>(state.to_move, rules.players())},
                   static_cast<std::int16_t>(move),
                   static_cast<std::int16_t>(state.to_move),
                   source};
    const float* probability = policy.data();
    for (Bits legal = state.legal; legal;) ply.example.set_probability(pop_first(legal), *probability++);
    play(rules, ply);
  }

  Random random;
  Position start;
  typename Rules::State state;
  std::vector<Ply<Rules>> plies;
  std::vector<Move> moves;  // the same, as a record has them but for passes
  int searched_plies = 0;
};

}  // namespace outflank::selfplay
