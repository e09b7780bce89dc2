#include "model/pattern/learning/growth.h"

#include "tests/model/support.h"

namespace outflank::model {
namespace {

const ModelOptions kFormatOne = ModelOptions::unless_named();

Answers answers_after_growth(const Weights& smaller, const ValueScale& scale, const ModelOptions& options,
                             const std::vector<Position>& positions) {
  auto larger = std::make_shared<Weights>(Weights::initial(smaller.game, options, Random(5)));
  EXPECT_TRUE(can_grow(smaller.options, options));
  grow(smaller, scale, *larger);
  return answers_of(make_float_model(larger).exact, positions, 10);
}

TEST(Growth, AWiderDeeperNetworkWithMorePhasesComputesTheSame) {
  const Game game = Game::othello(6);
  const std::vector<Position> positions = varied_positions(game, 40);
  for (const ModelOptions& options : {kFormatOne, kSmallPattern}) {
    const auto smaller = lively_weights(game, options);
    const Answers before = answers_of(make_float_model(smaller).exact, positions, 10);
    ASSERT_GT(spread_of(before.values), 0.05F);
    const ModelOptions larger = {
        .value_curve = options.value_curve, .embedding = 64, .hidden = 96, .layers = 3, .phases = 6};
    const Answers after = answers_after_growth(*smaller, smaller->scale(), larger, positions);
    expect_close(after.priors, before.priors, 1e-5, 1e-6);
    expect_close(after.values, before.values, 1e-5, 1e-6);
  }
}

TEST(Growth, OntoTheLinearScaleKeepsTheDiscs) {
  const auto smaller = lively_weights({}, kFormatOne);
  const std::vector<Position> positions = varied_positions({}, 20);
  const ValueScale measured = {64, false, 1, {1.5F, 1.5F}};
  const Answers before = answers_of(make_float_model(smaller).exact, positions, 10);
  const Answers after = answers_after_growth(*smaller, measured, {}, positions);
  for (std::size_t index = 0; index < positions.size(); ++index)
    EXPECT_NEAR(ValueScale().discs(after.values[index], 0), measured.discs(before.values[index], 0), 0.01);
}

TEST(Growth, NeedsRoomForEveryPart) {
  EXPECT_FALSE(can_grow({.embedding = 64}, {}));
  EXPECT_FALSE(can_grow({.hidden = 64}, {}));
  EXPECT_FALSE(can_grow({.phases = 3}, {.phases = 4}));
  EXPECT_FALSE(can_grow({}, {.policy_skip = false}));
  EXPECT_FALSE(can_grow({}, kSmallResnet));
}

}  // namespace
}  // namespace outflank::model
