#pragma once

#include <functional>

#include "common/random.h"
#include "model/evaluator.h"
#include "model/softmax.h"

namespace outflank::mcts {

// A network given as two functions: of a legal action's bit, and of the position.
class FakeEvaluator : public model::Evaluator {
 public:
  using Logit = std::function<float(int bit)>;
  using Value = std::function<float(const Board<Bits256>& board)>;

  explicit FakeEvaluator(int size, Logit logit = {}, Value value = {})
      : size_(size), logit_(std::move(logit)), value_(std::move(value)) {}

  void evaluate(model::Batch& batch) override {
    with_layout(size_, [&]<class Bits>(Bits) {
      for (int row = 0; row < batch.size(); ++row) {
        auto [board, legal] = batch.planes<Bits>(row);
        const std::span<float> priors = batch.priors(row).first(count(legal));
        for (float& prior : priors) prior = logit_ ? logit_(pop_first(legal)) : 0;
        model::softmax(priors);
        std::ranges::fill(batch.values(row), 0.0F);
        if (value_) batch.value(row) = value_({widened(board.mover), widened(board.opponent)});
      }
    });
  }

 private:
  int size_;
  Logit logit_;
  Value value_;
};

// Half of a value follows the margin, and half who won.
inline model::ValueScale half_margin(const Game& game = {}) { return {game.squares(), false, 0.5F}; }

inline model::Model fake_model(const Game& game, const FakeEvaluator::Logit& logit = {},
                               const FakeEvaluator::Value& value = {}) {
  const model::EvaluatorFactory factory = [=] {
    return std::make_unique<FakeEvaluator>(game.size, logit, value);
  };
  return {game, factory, factory, half_margin(game)};
}

// The position after moves such as "d3 c3". Forced passes before a move are played.
inline Position position_after(std::initializer_list<const char*> moves, const Game& game = {}) {
  Position position(game);
  for (const char* const name : moves) {
    while (position.must_pass()) position.play(kPass);
    position.play(parse_move(name, game.size).value());
  }
  return position;
}

// A random game, until this many squares are empty and somebody can place, or it is over.
inline Position random_play(const Game& game, int empties, Random& random) {
  Position position(game);
  while (!position.is_over() && (position.empties() > empties || position.must_pass())) {
    const std::vector<Move> moves = position.legal_moves();
    position.play(moves.empty() ? kPass : moves[random.below(moves.size())]);
  }
  return position;
}

}  // namespace outflank::mcts
