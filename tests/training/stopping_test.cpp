// A run stops when it is told to, whatever it is doing, and loses nothing by it.

#include "tests/training/tiny_run.h"

namespace outflank::training {
namespace {

// A round of either would take hours, so these tests fail by their time limit.
const Assignments kEndlessSearch = {"search.simulations=100000", "search.first_simulations=0",
                                    "selfplay.batch_size=2", "selfplay.moves_per_round=60"};
const Assignments kEndlessSolving = {"selfplay.exact_empties=20", "selfplay.moves_per_round=100",
                                     "search.simulations=2", "selfplay.batch_size=256", "game.size=10"};
const Assignments kManyLargeGames = {"game.size=8", "selfplay.games_per_thread=8192", "stop.games=0"};

TEST(Stopping, TheBudgetEndsARoundThatWouldGoOn) {
  for (Assignments settings : {kEndlessSearch, kEndlessSolving}) {
    settings.emplace_back("stop.seconds=0.5");
    const TinyRun run(kManyLargeGames);
    const testing::ProgramResult outcome = run.train(settings);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("Nothing was learned"));
  }
}

TEST(Stopping, ASignalEndsARoundThatWouldGoOn) {
  const TinyRun run(kManyLargeGames);
  testing::Background program(run.command(kEndlessSearch));
  ASSERT_TRUE(program.wait_until([&] { return fs::exists(run / "report.html"); }));
  program.signal(SIGINT);
  EXPECT_EQ(program.finish().status, 130);
  EXPECT_EQ(run.manifest().saves, 2);
}

// Each round has several steps, so the signals fall within rounds and between steps.
TEST(Stopping, BySignalsAtAnyMomentCostsNoLineOfMetrics) {
  const Assignments settings = {"learner.batch_size=8", "replay.reuse=3", "checkpoint.every_seconds=1000"};
  const TinyRun run(settings);
  for (int stops = 0, status = 130; status != 0 && stops < 4; ++stops) {
    const auto size = [&] {
      return fs::exists(run / "metrics.jsonl") ? fs::file_size(run / "metrics.jsonl") : 0;
    };
    const std::uintmax_t before = size();
    testing::Background program(run.command());
    program.wait_until([&] { return size() > before; });
    std::this_thread::sleep_for(std::chrono::milliseconds(5 * stops));
    program.signal(SIGINT);
    status = program.finish().status;
  }
  run.finish().expect_same_as(TinyRun(settings).finish());
}

TEST(Stopping, AClosedPipeDoesNotStopARun) {
  const TinyRun run({"stop.games=0", "stop.seconds=3"});
  std::string line = testing::shell_quoted(OUTFLANK_PROGRAM);
  for (const std::string& word : run.command()) line += " " + testing::shell_quoted(word);
  const testing::TempDir folder;
  line = "(" + line + " 2>&1; echo $? >" + testing::shell_quoted(folder / "status") + ") | true";
  ASSERT_EQ(std::system(line.c_str()), 0);  // NOLINT(bugprone-command-processor): every word is quoted
  EXPECT_THAT(read_file(folder / "status"), ::testing::AnyOf("0\n", "1\n"));  // 1 for the lost last lines
  EXPECT_THAT(read_file(run / "train.log"), HasSubstr("Finished after"));
}

}  // namespace
}  // namespace outflank::training
