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

// How a game ended, by its last position or else by its verdict. A loss on time says nothing of the position.
template <class Rules>
std::optional<mcts::Values> result_of(const records::Record& record, const Rules& rules,
                                      const typename Rules::State& end, const mcts::Outcome& outcome) {
  if (end.is_over()) return outcome.at_end(rules, end);
  if (rules.players() != 2 || !record.verdict ||
      record.verdict->reason == records::Verdict::Reason::kTimedOut)
    return std::nullopt;
  return mcts::Values(kBlack, outcome(record.verdict->margin));
}

// All of an example but its policy. It has an ownership target if the game is over at `end`.
template <class Rules>
model::Example<Rules> make_example(const Rules& rules, const typename Rules::State& state,
                                   const mcts::Values& value, const mcts::Values& result,
                                   const typename Rules::State& end) {
  constexpr std::size_t kValues = model::Example<Rules>::kValues;
  model::Example<Rules> example{.planes = rules.input(state),
                                .value = value.for_mover<kValues>(state.to_move, rules.players()),
                                .outcome = result.for_mover<kValues>(state.to_move, rules.players())};
  for (int step = 0; end.is_over() && step < rules.players(); ++step)
    example.final_discs[step] = end.discs((state.to_move + step) % rules.players());
  return example;
}

// The training examples that a record of this game holds:
// - a game with a result gives each of its moves as a policy target, and the result as the value target;
// - a position with scored moves gives the best of them, and their score.
// Any other record gives none.
model::Examples record_examples(const records::Record& record, const Game& game,
                                const mcts::Outcome& outcome);

}  // namespace outflank::dataset
