#include "training/rating.h"

#include "model/load.h"
#include "tests/engine/fakes.h"
#include "tests/training/tiny_run.h"

namespace outflank::training {
namespace {

using report::RunRatings;

// A run of a network that learns nothing. Its clock is made up, and leaves ample time for every rating.
struct PretendRun {
  RunRater rater(const report::Totals& start = {}) {
    return {options,
            {.directory = folder / "",
             .game = blank.model.game,
             .random = Random(1),
             .snapshot = [this] { return blank.model; },
             .kept_checkpoint =
                 [this](std::int64_t steps) {
                   checkpoints_asked_for.push_back(steps);
                   return std::optional(blank.model);
                 },
             .log = [this](const std::string& line) { log += line + "\n"; },
             .start_from = start_from,
             .starting_model = [this] { return starting_model; }},
            start,
            interrupt};
  }

  static report::Totals after(std::int64_t steps) {
    return {10 * steps, steps, 0, 1e4 * static_cast<double>(steps)};
  }
  [[nodiscard]] RunRatings stored() const { return RunRatings::read(folder / ""); }

  testing::TempDir folder;
  engine::BlankModel blank{4};
  LadderOptions options{.closing_games = 4};
  Interrupt interrupt;
  std::string log;
  std::string start_from;
  std::optional<model::Model> starting_model;
  std::vector<std::int64_t> checkpoints_asked_for;
};

TEST(RunRater, PointsComeEarlyAndThenAtGrowingGaps) {
  PretendRun run;
  run.options.time_share = 1e-9;  // too little for any game
  RunRater rater = run.rater();
  std::vector<double> moments;
  for (report::Totals totals{.seconds = 1}; totals.seconds <= 28'800; totals.seconds += 1) {
    if (!rater.is_due(totals)) continue;
    moments.push_back(totals.seconds);
    EXPECT_FALSE(rater.rate(totals, 28'800));
  }
  EXPECT_THAT(std::vector(moments.begin(), moments.begin() + 16),
              ::testing::ElementsAre(1, 2, 3, 4, 6, 8, 11, 15, 20, 26, 34, 45, 59, 77, 101, 131));
  EXPECT_LT(moments.size(), 120);  // in eight hours
}

TEST(RunRater, StoresTheCurveTheFinalRatingAndTheClosingMatch) {
  PretendRun run{.blank = engine::BlankModel(6)};  // on 4x4 the games soon repeat, and narrow no interval
  RunRater rater = run.rater();
  const std::optional<RunRatings::Point> first = rater.rate(PretendRun::after(1), 3e4);
  ASSERT_TRUE(first);
  EXPECT_TRUE(first->disc_loss);
  EXPECT_GT(first->solved_disc_error, 0);
  EXPECT_EQ(run.stored().points.front().solved_disc_error, first->solved_disc_error);
  EXPECT_FALSE(run.stored().final_elo());
  const arena::Elo final_elo = *rater.finish(PretendRun::after(3)).final_elo();
  EXPECT_LT(final_elo.high - final_elo.low, first->elo.high - first->elo.low);

  const RunRatings stored = run.stored();
  ASSERT_EQ(stored.points.size(), 2);
  EXPECT_EQ(stored.points.back().games, 30);
  EXPECT_EQ(stored.final_elo()->value, final_elo.value);
  EXPECT_EQ(stored.closing_match->opponent, "alphabeta:depth=4");
  EXPECT_NEAR(arena::LearningCurve(run.blank.model.game, 2, stored.matches).rating(1)->low, final_elo.low,
              1e-3);
}

TEST(RunRater, AResumeDropsWhatCameAfterItsSaveAndPlaysItsKeptCheckpoints) {
  PretendRun run;
  RunRater first = run.rater();
  for (const int steps : {1, 2}) ASSERT_TRUE(first.rate(PretendRun::after(steps), 3e4));
  RunRater resumed = run.rater(PretendRun::after(1));
  EXPECT_EQ(run.stored().points.size(), 1);
  EXPECT_THAT(run.checkpoints_asked_for, ::testing::ElementsAre(1));
  ASSERT_TRUE(resumed.rate(PretendRun::after(3), 4e4));
  EXPECT_EQ(
      std::ranges::count(run.stored().matches, arena::LearningCurve::player_of(0), &arena::Pairing::second),
      1);
}

TEST(RunRater, ADamagedFileCostsOnlyTheEarlierRatings) {
  PretendRun run;
  write_file(run.folder / RunRatings::kFile,
             R"({"format": 1, "points": [], "matches": [{"player": "step 1"}]})");
  EXPECT_TRUE(run.rater().rate(PretendRun::after(1), 3e4));
  EXPECT_THAT(run.log, HasSubstr("The ratings start afresh"));
}

TEST(RunRater, ARunThatEndsBelowItsStartSaysSoAndNamesTheBetterModel) {
  PretendRun run{.blank = engine::BlankModel(8)};
  run.options.time_share = 0;
  run.start_from = "pretrained";
  run.starting_model = model::load_model("pretrained");
  run.rater().finish(PretendRun::after(1));
  EXPECT_THAT(run.log, AllOf(HasSubstr("weaker than it began"), HasSubstr("The better model is pretrained")));
  EXPECT_LT(run.stored().start_match->lead.high, 0);
}

TEST(RunRater, ARunThatEndsAsItBeganIsNeitherWeakerNorStronger) {
  PretendRun run;
  run.start_from = "earlier";
  run.starting_model = run.blank.model = engine::random_network(4);  // which plays alike in any batch
  EXPECT_EQ(run.rater().finish(PretendRun::after(1)).start_match->lead.value, 0);
  EXPECT_THAT(run.log, HasSubstr("not shown to be stronger than earlier"));
}

TEST(Train, CtrlCInTheClosingMatchIsNamedAsTheCause) {
  const TinyRun run({"game.size=16", "stop.games=8", "ladder.closing_games=10000"});
  testing::Background process(run.command());
  ASSERT_TRUE(process.wait_until([&] { return process.err().find("Finished after") != std::string::npos; }));
  process.signal(SIGINT);
  const testing::ProgramResult result = process.finish();
  // On a busy machine the match may have had all its time before the signal was sent.
  if (result.status == 0) GTEST_SKIP() << "the signal came too late";
  ASSERT_EQ(result.status, 130) << result.err;
  EXPECT_THAT(result.out, AllOf(HasSubstr("interrupted"), ::testing::Not(HasSubstr("too slow"))));
}

}  // namespace
}  // namespace outflank::training
