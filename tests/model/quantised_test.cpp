// The 8-bit networks, held to float32 on every instruction set that this processor has.

#include <hwy/targets.h>

#include "model/pattern/patterns.h"
#include "tests/model/support.h"

namespace outflank::model {
namespace {

void expect_like_float32(const Game& game, const ModelOptions& options) {
  const auto weights = lively_weights(game, options);
  const std::vector<Position> positions = varied_positions(game, 38);
  const Answers exact = answers_of(make_model(weights).exact, positions, 19);
  const float unit = weights->scale().steepness();
  ASSERT_GT(spread_of(exact.values), 0.05F * unit) << game.name();
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(game.name() + " " + hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    const Model model = make_model(weights);
    const Answers fast = answers_of(model.fast, positions, 19);
    expect_close(fast.priors, exact.priors, 0.03, 0.003);
    expect_close(fast.values, exact.values, 0.05 * unit, 0.015 * unit);
    EXPECT_FALSE(fast == exact);
    EXPECT_TRUE(answers_of(model.fast, positions, 1) == fast);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Quantised, ThePatternNetworkAgreesWithFloat32) {
  for (const Game& game : {Game::othello(4), Game(), Game::reversi(), Game::othello(10), Game::reversi(16)})
    expect_like_float32(game, kSmallPattern);
}

// Widths that fill no vector, whole vectors, and an odd number of them; and boards that fill no tile.
TEST(Quantised, TheResnetAgreesWithFloat32) {
  for (const auto& [game, channels] : {std::pair{Game::othello(4), 5},
                                       {Game(), 32},
                                       {Game::reversi(6), 22},
                                       {Game::othello(10), 8},
                                       {Game::royal(3, 7), 40}}) {
    SCOPED_TRACE(channels);
    expect_like_float32(game, {.type = "resnet", .blocks = 3, .channels = channels});
  }
}

// Every activation at its largest and every weight alike is the most that the 16-bit sums can meet.
TEST(Quantised, NoSumOverflows) {
  const std::vector<Position> positions = varied_positions(Game(), 5);
  for (const float sign : {1.0F, -1.0F}) {
    const auto weights = std::make_shared<Weights>(Weights::initial(Game(), {.hidden = 64}, Random()));
    const auto fill = [&](const char* name, float value) {
      std::ranges::fill(weights->file.tensors.at(name).as(), value);
    };
    fill("embedding", kLargestEmbedding);
    fill("dense0.weight", sign / 1024);
    fill("dense0.bias", 2);
    fill("value.weight", 0.2F / 64);
    const Answers exact = answers_of(make_model(weights).exact, positions, 5);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      SCOPED_TRACE(hwy::TargetName(target));
      hwy::SetSupportedTargetsForTest(target);
      expect_close(answers_of(make_model(weights).fast, positions, 5).values, exact.values, 0.02, 0.02);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

}  // namespace
}  // namespace outflank::model
