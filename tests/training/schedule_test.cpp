#include "training/schedule.h"

#include <fmt/core.h>

#include "tests/training/tiny_run.h"
#include "training/config/config_file.h"
#include "training/train.h"

namespace outflank::training {
namespace {

const model::LearnerOptions kHoldAFifth = {.hold = 0.2F};

TEST(Schedule, TheRateWarmsUpHoldsAndFallsLinearlyToAFloor) {
  const Budget budget({.seconds = 0, .steps = 1000}, 100, 0);
  for (const auto& [step, factor] :
       {std::pair(0, 0.05), {9, 0.5}, {19, 1}, {200, 1}, {600, 0.5}, {920, 0.1}, {999, 0.02}})
    EXPECT_NEAR(rate_factor_at(kHoldAFifth, {}, budget, {.steps = step}), factor, 1e-6) << step;
}

TEST(Schedule, AfterALargerBudgetTheRateClimbsUntilItMeetsTheNewSchedule) {
  const Budget doubled({.seconds = 0, .steps = 2000}, 100, 0);
  for (const auto& [step, factor] : {std::pair(1000, 0.025), {1049, 0.27}, {1200, 0.5}})
    EXPECT_NEAR(rate_factor_at(kHoldAFifth, {1000, 0.02F}, doubled, {.steps = step}), factor, 1e-6) << step;
}

TEST(Schedule, SimulationsRiseLinearlyOverALimitedBudget) {
  const mcts::SearchOptions search = {.first_simulations = 20, .simulations = 60};
  const Budget by_clock({.seconds = 1000}, 100, 0);  // 5 s of it are for the closing match
  for (const auto& [seconds, simulations] : {std::pair(0.0, 20), {248.75, 30}, {995, 60}, {2000, 60}})
    EXPECT_EQ(simulations_at(search, by_clock, {.seconds = seconds}), simulations);
  EXPECT_EQ(simulations_at(search, Budget({.seconds = 0}, 100, 0), {}), 60);
  EXPECT_EQ(simulations_at({.first_simulations = 0, .simulations = 60}, by_clock, {}), 60);
  EXPECT_EQ(simulations_at({.first_simulations = 90, .simulations = 60}, by_clock, {}), 60);
}

TEST(Schedule, AGameCountsOnceItIsLearnedFromAndTheClockOnlyAsItRunsOut) {
  const Budget budget({.seconds = 100, .games = 1000}, 100, 0);
  EXPECT_EQ(budget.spent({.games = 400, .steps = 30, .seconds = 60, .examples_owed = 1000}), 0.3);
  EXPECT_EQ(budget.spent({.games = 400, .steps = 30, .seconds = 98.5, .examples_owed = 1000}), 1);
  EXPECT_FALSE(budget.is_finished({.games = 1000, .examples_owed = 1}));
  EXPECT_TRUE(budget.is_finished({.games = 1000, .examples_owed = -99}));
  EXPECT_TRUE(budget.is_finished({.seconds = 98.5}));
}

TEST(Schedule, FilesTakeTheirShareOfEachBatch) {
  const Budget mixed({}, 100, 0.75);
  EXPECT_TRUE(mixed.owes_a_step({.examples_owed = 25}));
  EXPECT_FALSE(mixed.owes_a_step({.examples_owed = 24}));
  EXPECT_EQ(Budget({.games = 5, .steps = 50}, 100, 1).spent({.steps = 10}), 0.2);
}

TEST(Schedule, ATeacherPlaysItsShareOfAnyBudget) {
  const Budget limited({.seconds = 0, .steps = 100}, 8, 0);
  EXPECT_TRUE(teacher_plays({0.25}, limited, {.steps = 24}));
  EXPECT_FALSE(teacher_plays({0.25}, limited, {.steps = 25}));
  EXPECT_TRUE(teacher_plays({1}, limited, {.steps = 100}));
  EXPECT_FALSE(teacher_plays({0.25}, Budget({.seconds = 0}, 8, 0), {.games = 25'000}));
}

TEST(Schedule, TheBatchGrowsWithTheThreadsWithinItsRange) {
  EXPECT_EQ(BatchScaling{0}.batch_size(1024, 64), 1024);
  EXPECT_EQ(BatchScaling{256}.batch_size(1024, 2), 1024);
  EXPECT_EQ(BatchScaling{256}.batch_size(1024, 64), 16'384);
  EXPECT_EQ(BatchScaling{256}.batch_size(1024, 512), 65'536);
}

// The clock moves on by 100 s each time that it is read, which is after each round and each step.
TEST(Schedule, ARunEndsByItsClockAndAResumeCountsTheTimeBefore) {
  const TinyRun run;
  double now = 0;
  const auto train_for = [&](const std::string& seconds) {
    const RunConfig config = load_config(
        run.command()[1], {"stop.games=0", "stop.seconds=" + seconds, "checkpoint.every_seconds=1e6"});
    return train(config, run.path(), "test", Interrupt(), Ranks::alone(), [&] { return now += 100; });
  };
  const RunSummary first = train_for("6000");  // 20 s of it are for the closing match
  EXPECT_TRUE(first.finished);
  EXPECT_EQ(first.totals.seconds, 6000);
  EXPECT_GT(first.totals.steps, 10);  // about 20, by the lengths of its games
  const double last_rate = run.metrics().back().at("learning_rate");
  EXPECT_LT(last_rate, 0.25 * model::LearnerOptions().rate);
  EXPECT_EQ(train_for("6000").totals.steps, first.totals.steps);

  const RunSummary second = train_for("9000");
  EXPECT_EQ(second.totals.seconds, 9000);
  EXPECT_LE(second.totals.steps - first.totals.steps, 30);
}

TEST(Schedule, ALargerBudgetWarmsUpAgainAndStillResumesExactly) {
  const TinyRun run;
  const TinyRun stopped;
  const std::size_t lines = run.finish().metrics().size();
  const std::int64_t saves = run.manifest().saves;
  stopped.copy(run);
  const std::vector<nlohmann::json> metrics = run.finish({"stop.games=400"}).metrics();
  double highest = 0;
  for (std::size_t index = lines; index < metrics.size(); ++index) {
    const auto rise = [&](const char* key) {
      return metrics[index][key].get<double>() - metrics[index - 1][key].get<double>();
    };
    EXPECT_LE(rise("learning_rate"), 0.0051 * model::LearnerOptions().rate * rise("steps"));
    highest = std::max(highest, metrics[index]["learning_rate"].get<double>());
  }
  EXPECT_GT(highest, 0.3 * model::LearnerOptions().rate);

  for (const std::int64_t save : {saves + 1, saves + 9}) {
    testing::Background killed(stopped.command({"stop.games=400"}),
                               fault("kill", fmt::format("optimizer-{:06}", save), 1));
    ASSERT_EQ(killed.finish().status, -SIGKILL);
  }
  stopped.finish({"stop.games=400"}).expect_same_as(run);
}

}  // namespace
}  // namespace outflank::training
