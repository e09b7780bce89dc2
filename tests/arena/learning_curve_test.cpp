#include "arena/learning_curve.h"

#include <gtest/gtest.h>

#include <csignal>

#include "arena/endgame_suite.h"
#include "common/checksum.h"
#include "model/model.h"
#include "tests/engine/fakes.h"

namespace outflank::arena {
namespace {

constexpr LadderBudget kAmpleBudget = {.seconds = 600};

double radius_of(const std::optional<Elo>& elo) { return elo->high - elo->value; }

// The final margin under perfect play, by plain minimax.
int minimax_margin(const Position& position) {
  if (position.is_over()) return position.margin(position.to_move());
  if (position.must_pass()) return -minimax_margin(position.after(kPass));
  int best = -1000;
  for (const Move move : position.legal_moves()) best = std::max(best, -minimax_margin(position.after(move)));
  return best;
}

TEST(LearningCurve, PlaysUntilTheIntervalIsNarrowAndLaterGamesSharpenEarlierPoints) {
  LearningCurve curve(Game{.size = 6});
  const engine::BlankModel blank(6);
  curve.add(blank.model);
  curve.measure(200, kAmpleBudget, Interrupt());
  const double first_radius = radius_of(curve.rating(0));
  EXPECT_LE(first_radius, 200);
  EXPECT_LT(curve.rating(0)->value, ladder_levels()[4].elo);

  curve.add(blank.model);
  curve.measure(60, kAmpleBudget, Interrupt());
  EXPECT_LE(radius_of(curve.rating(1)), 60);
  EXPECT_LT(radius_of(curve.rating(0)), first_radius);
  EXPECT_EQ(std::ranges::count(curve.pairings(), LearningCurve::player_of(0), &Pairing::second), 1);
}

TEST(LearningCurve, GamesThatComeRoundAgainDoNotNarrowAnInterval) {
  LearningCurve curve(Game{.size = 4});
  const engine::BlankModel blank(4);
  for (int checkpoint = 0; checkpoint < 2; ++checkpoint) {
    curve.add(blank.model);
    curve.measure(0, kAmpleBudget, Interrupt());
  }
  const Sample most =
      std::ranges::max(curve.pairings(), {}, [](const Pairing& it) { return it.sample.games; }).sample;
  EXPECT_GT(most.games, 400);
  EXPECT_LT(most.effective_games, most.games);
}

TEST(LearningCurve, TheScaleGoesOnAboveTheTopLevel) {
  const int top = LearningCurve::player_of(0) - 1;
  const Sample lead_of_200 = {10'000, score_of_elo(200), 10'000};
  const LearningCurve curve(
      Game(), 3,
      {{top + 1, top, lead_of_200}, {top + 2, top + 1, lead_of_200}, {top + 3, top + 2, lead_of_200}});
  EXPECT_NEAR(curve.rating(2)->value, 1920 + 600, 1);
  EXPECT_EQ(curve.games(1), 20'000);
}

TEST(LearningCurve, WalksDownFromAnEarlierRatingThatIsTooHigh) {
  LearningCurve curve(Game{.size = 6}, 1, {{LearningCurve::player_of(0), 5, {100, 0.6, 100}}});
  curve.add(engine::BlankModel(6).model);
  curve.measure(100, kAmpleBudget, Interrupt());
  EXPECT_EQ(curve.pairings()[1].second, 5);
  EXPECT_LT(curve.rating(1)->high, ladder_levels()[4].elo);
}

TEST(LearningCurve, GivesNothingWhenNoGameFitsOrOnAnInterrupt) {
  const model::Model slow = engine::BlankModel(16, 8, std::chrono::milliseconds(10)).model;
  LearningCurve curve(slow.game);
  curve.add(slow);
  curve.measure(50, {.seconds = 0.05}, Interrupt());
  EXPECT_FALSE(curve.rating(0));
  EXPECT_GT(curve.least_seconds(1), 0.05);  // so the next try waits for more time
  EXPECT_TRUE(quick_match(ladder_player(slow), ladder_player(slow), 10, {.seconds = 0.05}, Interrupt())
                  .games.empty());
  Interrupt raised;
  raised.raise(SIGINT);
  curve.measure(50, kAmpleBudget, raised);
  EXPECT_FALSE(curve.rating(0));
}

TEST(LearningCurve, RatesAModelOfThreePlayersByWholeRotations) {
  const model::Model model = engine::BlankModel(Game::royal(3, 5)).model;
  LearningCurve curve(model.game);
  curve.add(model);
  curve.measure(150, kAmpleBudget, Interrupt());
  ASSERT_TRUE(curve.rating(0));
  for (const Pairing& pairing : curve.pairings()) EXPECT_EQ(pairing.sample.games % 3, 0);
}

TEST(EndgameSuite, ItsScoresAreMinimaxsAndItsLossIsThatOfThePolicysFirstChoice) {
  EndgameSuite suite(Game{.size = 4});
  suite.prepare(0, Interrupt());
  EXPECT_FALSE(suite.ready());
  suite.prepare(600, Interrupt());
  ASSERT_TRUE(suite.ready());
  const model::Model blank = engine::BlankModel(4).model;
  const Interrupt never;
  const auto player = engine::PlayerSpec::of(blank, "simulations=0").make(blank.game, 1, never);
  double lost = 0;
  for (const records::Record& problem : suite.problems()) {
    const Move move = player->decide_one(engine::LiveGame(problem.start), 0).move;
    lost += minimax_margin(problem.start) + minimax_margin(problem.start.after(move));
  }
  EXPECT_GT(lost, 0);
  EXPECT_DOUBLE_EQ(suite.disc_loss(blank), lost / EndgameSuite::kPositions);
}

TEST(ValueSuite, ItsErrorIsThatOfTheValueInDiscsAgainstMinimax) {
  ValueSuite suite(Game{.size = 4}, 12);
  suite.prepare(600, Interrupt());
  model::Model model = model::make_model(std::make_shared<const model::Weights>(
      model::Weights::initial(Game{.size = 4}, model::ModelOptions(), Random(1))));
  model.scale = {.squares = 16};
  model::Batch batch = model::batch_of(model.game, suite.positions());
  model.fast()->evaluate(batch);
  double error = 0;
  for (int i = 0; i < ValueSuite::kPositions; ++i) {
    EXPECT_EQ(suite.positions()[i].empties(), 8);
    error += std::abs(16 * batch.value(i) - static_cast<float>(minimax_margin(suite.positions()[i])));
  }
  EXPECT_NEAR(suite.disc_error(model).value(), error / ValueSuite::kPositions, 1e-3);

  model.scale = {.squares = 16, .linear = false, .margin_weight = 0};
  EXPECT_FALSE(suite.disc_error(model));
}

TEST(ValueSuite, MoreTimeBuysEarlierPositions) {
  EXPECT_EQ(ValueSuite::affordable_empties(Game(), 0), 12);
  EXPECT_LT(ValueSuite::affordable_empties(Game(), 0.3), ValueSuite::affordable_empties(Game(), 10));
  EXPECT_EQ(ValueSuite::affordable_empties(Game(), 1e9), 20);
}

// Stored runs' curves can be compared only while this holds.
TEST(EndgameSuite, ThePositionsAreFixed) {
  EndgameSuite suite{Game()};
  suite.prepare(600, Interrupt());
  std::uint32_t checksum = 0;
  for (const records::Record& problem : suite.problems()) {
    EXPECT_EQ(problem.start.empties(), 12);
    checksum = extend_crc32(checksum, problem.start.cells());
  }
  EXPECT_EQ(checksum, 3776141749U);
}

}  // namespace
}  // namespace outflank::arena
