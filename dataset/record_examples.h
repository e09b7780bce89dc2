#pragma once

#include <optional>

#include "mcts/values.h"
#include "model/example.h"
#include "records/reader.h"

namespace outflank::dataset {

// Throws InputError unless the reader's latest record is of this game.
void check_game(const records::Record& record, const Game& game, const records::RecordReader& reader);

// The record must have scores.
int best_score(const records::Record& record);

// What is known of a position's value.
struct ValueTarget {
  mcts::Values values;
  bool is_bound = false;  // see TargetWeights
};

// How a game ended, by its last position or else by its verdict. A loss on time says nothing of the position.
template <class Rules>
std::optional<ValueTarget> result_of(const records::Record& record, const Rules& rules,
                                     const typename Rules::State& end, const model::ValueScale& scale) {
  if (end.is_over()) return ValueTarget{mcts::final_values(rules, end, scale)};
  if (rules.players() != 2 || !record.verdict || !record.verdict->reflects_play()) return std::nullopt;
  return ValueTarget{{kBlack, scale.value(Score{record.verdict->margin})}, !record.verdict->has_score()};
}

// All of an example but its policy. It has an ownership target if the game is over at `end`.
template <class Rules>
model::Example<Rules> make_example(const Rules& rules, const typename Rules::State& state,
                                   const ValueTarget& value, const mcts::Values& result,
                                   const typename Rules::State& end) {
  constexpr std::size_t kValues = model::Example<Rules>::kValues;
  model::Example<Rules> example{.planes = rules.input(state),
                                .value = value.values.for_mover<kValues>(state.to_move, rules.players()),
                                .outcome = result.for_mover<kValues>(state.to_move, rules.players())};
  example.weights.value_is_bound = value.is_bound;
  if (!end.is_over()) example.weights.ownership = 0;
  for (int step = 0; end.is_over() && step < rules.players(); ++step)
    example.final_discs[step] = end.discs((state.to_move + step) % rules.players());
  return example;
}

// The training examples that a record of this game holds:
// - a game with a result gives each of its moves as a policy target, and the result as the value target;
// - a position with scored moves gives the best of them, and their score;
// - a position with a score of its own gives only a value target.
// Any other record gives none.
model::Examples record_examples(const records::Record& record, const Game& game,
                                const model::ValueScale& scale);

}  // namespace outflank::dataset
