#include "model/pattern/position_evaluator.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cmath>

#include "rules/variants.h"
#include "tests/alphabeta/networks.h"
#include "tests/alphabeta/support.h"

namespace outflank::alphabeta {
namespace {

// Every position of a few random games in which somebody can move, each followed by its child.
std::vector<Position> positions_of_games(const Game& game, int games) {
  Random random(3);
  std::vector<Position> positions;
  for (int number = 0; number < games; ++number) {
    for (Position position(game); !position.is_over(); position.play(random_move(position, random))) {
      if (position.can_place()) positions.push_back(position);
    }
  }
  return positions;
}

// The value, and then the logits.
template <class Bits>
std::vector<int> outputs_for(model::PositionEvaluator<Bits>& evaluator, const Position& position) {
  const auto board = position.board<Bits, ReversiBoard<Bits>>();
  const Bits legal = legal_moves(board, board_area<Bits>(position.size()));
  std::vector<int> outputs(1 + count(legal));
  outputs[0] = evaluator.value({board, legal}, board.mover_supply - board.opponent_supply);
  evaluator.logits(legal, std::span(outputs).subspan(1));
  return outputs;
}

template <class Bits>
void expect_like_batches(const model::Model& model) {
  constexpr double kOne = model::PositionEvaluator<Bits>::kOne;
  const std::vector<Position> positions = positions_of_games(model.game, 2);
  model::Batch batch = model::batch_of(model.game, positions);
  model.fast()->evaluate(batch);
  const auto evaluator = model::PositionEvaluator<Bits>::create(model.quantised);
  double widest = 0;
  for (int row = 0; row < batch.size(); ++row) {
    const std::vector<int> outputs = outputs_for(*evaluator, positions[row]);
    EXPECT_NEAR(outputs[0] / kOne, batch.value(row) / model.scale.steepness(), 0.02) << model.game.name();
    for (std::size_t move = 1; move + 1 < outputs.size(); ++move) {
      EXPECT_NEAR((outputs[move + 1] - outputs[1]) / kOne,
                  std::log(batch.priors(row)[move] / batch.priors(row)[0]), 0.04);
    }
    widest = std::max<double>(widest, std::abs(batch.value(row) - batch.value(0)));
  }
  EXPECT_GT(widest, 0.15);  // or the comparison would say little
}

TEST(PositionEvaluator, AgreesWithTheBatchedNetwork) {
  for (const Game& game : {Game::othello(4), Game::othello(6), Game::othello(8), Game::reversi()})
    expect_like_batches<Bits64>(random_model(game));
  expect_like_batches<Bits64>(random_model(Game::othello(8), 96, 2, 64));
  for (const Game& game : {Game::othello(10), Game::othello(16), Game::reversi(10)})
    expect_like_batches<Bits256>(random_model(game));
}

template <class Bits>
void expect_any_order_gives_fresh_outputs(const Game& game, int games) {
  const model::Model model = random_model(game);
  const std::vector<Position> positions = positions_of_games(game, games);
  const auto create = [&] { return model::PositionEvaluator<Bits>::create(model.quantised); };
  const auto in_order = create();
  const auto at_random = create();
  Random random;
  for (const Position& position : positions) {
    const std::vector<int> fresh = outputs_for(*create(), position);
    EXPECT_EQ(outputs_for(*in_order, position), fresh);
    for (int other = 0; other < 20; ++other)
      outputs_for(*at_random, positions[random.below(positions.size())]);
    EXPECT_EQ(outputs_for(*at_random, position), fresh);
  }
}

TEST(PositionEvaluator, IncrementalEqualsFresh) {
  expect_any_order_gives_fresh_outputs<Bits64>(Game::othello(8), 3);
  expect_any_order_gives_fresh_outputs<Bits256>(Game::othello(10), 1);
}

TEST(PositionEvaluator, EveryInstructionSetGivesTheSameIntegers) {
  const model::Model model = random_model(Game::othello(8), 64, 2);
  const auto all_outputs = [&] {
    const auto evaluator = model::PositionEvaluator<Bits64>::create(model.quantised);
    std::vector<std::vector<int>> outputs;
    for (const Position& position : positions_of_games(model.game, 2))
      outputs.push_back(outputs_for(*evaluator, position));
    return outputs;
  };
  const auto best = all_outputs();
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(all_outputs(), best) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace outflank::alphabeta
