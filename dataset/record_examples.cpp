#include "dataset/record_examples.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.h"
#include "selfplay/game.h"

namespace outflank::dataset {
namespace {

template <class Rules>
std::vector<model::Example<Rules>> scored_position_examples(const records::Record& record, const Rules& rules,
                                                            const model::ValueScale& scale) {
  if (rules.players() != 2 || !record.start.can_place()) return {};
  const auto state = rules.state(record.start);
  const int best = record.start_score ? *record.start_score : best_score(record);
  const auto ties = static_cast<float>(std::ranges::count(record.scores, best, &records::ScoredMove::score));
  const mcts::Values value(state.to_move, scale.value(Score{best}));
  auto example = make_example(rules, state, {value}, value, state);
  if (record.scores.empty()) example.weights.policy = 0;
  for (const auto& [move, score] : record.scores) {
    const std::vector<int> actions = selfplay::actions_of(rules, state, move);
    if (score == best && !actions.empty()) example.set_probability(actions.front(), 1 / ties);
  }
  return {example};
}

template <class Rules>
std::vector<model::Example<Rules>> game_examples(const records::Record& record, const Rules& rules,
                                                 const model::ValueScale& scale) {
  selfplay::SelfPlayGame<Rules> game(rules, record.start, Random());
  for (const Move move : record.moves) {
    if (move != kPass) game.play_given_move(rules, move);
  }
  const std::optional<ValueTarget> result = result_of(record, rules, game.state, scale);
  if (!result) return {};
  std::vector<model::Example<Rules>> examples;
  auto state = rules.state(record.start);
  for (const selfplay::Ply<Rules>& ply : game.plies) {
    examples.push_back(make_example(rules, state, *result, result->values, game.state));
    examples.back().set_probability(ply.move, 1);
    state = rules.play(state, ply.move);
  }
  return examples;
}

}  // namespace

void check_game(const records::Record& record, const Game& game, const records::RecordReader& reader) {
  if (const Game own = record.start.game(); own != game)
    throw InputError(fmt::format("{} is {}, not {}", reader.where(), own.name(), game.name()));
}

int best_score(const records::Record& record) {
  return std::ranges::max(record.scores, {}, &records::ScoredMove::score).score;
}

model::Examples record_examples(const records::Record& record, const Game& game,
                                const model::ValueScale& scale) {
  return with_rules(game, [&](const auto& rules) -> model::Examples {
    return record.scores.empty() && !record.start_score ? game_examples(record, rules, scale)
                                                        : scored_position_examples(record, rules, scale);
  });
}

}  // namespace outflank::dataset
