// Runs that learn from files, start their games from openings, or learn from another network.

#include <set>

#include "model/load.h"
#include "records/reader.h"
#include "tests/training/tiny_run.h"

namespace outflank::training {
namespace {

// Its sample holds every game that it played.
const TinyRun& source_run() {
  static const TinyRun run({"report.sample_every_games=1"});
  if (!fs::exists(run.path())) run.finish();
  return run;
}

void expect_exact_resume(const Assignments& settings, const std::string& killed_at,
                         const TinyRun& reference) {
  const TinyRun run(settings);
  ASSERT_EQ(run.train_with(fault("kill", killed_at, 1)).status, -SIGKILL);
  run.finish().expect_same_as(reference);
}

TEST(Data, AloneIsLearnedWithAHeldOutLossAndResumesExactly) {
  const Assignments settings = {"data.files=" + (source_run() / "games.ggf").string(), "data.share=1",
                                "data.held_out=0.2", "stop.steps=100"};
  const TinyRun run(settings);
  const std::vector<nlohmann::json> metrics = run.finish().metrics();
  ASSERT_EQ(metrics.size(), 4);
  EXPECT_EQ(metrics.back().at("steps"), 100);
  EXPECT_EQ(metrics.back().at("games"), 0);
  EXPECT_LT(metrics.back().at("policy_loss"), metrics.front().at("policy_loss"));
  EXPECT_NE(metrics.back().at("held_out_value_loss"), metrics.front().at("held_out_value_loss"));
  EXPECT_NEAR(metrics.back().at("held_out_policy_loss"), metrics.back().at("policy_loss"), 0.3);
  expect_exact_resume(settings, "optimizer-000003", run);
}

TEST(Data, FromAnExportMixesWithSelfPlayAndResumesExactly) {
  const testing::TempDir folder;
  const std::string file = folder / "replay.safetensors";
  ASSERT_EQ(testing::run_outflank({"export", source_run().path(), "--replay", "--output", file}).status, 0);
  const Assignments settings = {"data.files=[" + file + "]", "data.share=0.5"};
  const TinyRun run(settings);
  // Self-play's positions are used as often as before, and fill half of each batch.
  EXPECT_NEAR(run.finish().manifest().totals.steps, 2 * source_run().manifest().totals.steps, 3);
  expect_exact_resume(settings, "optimizer-000007", run);
}

TEST(Data, ThatHasChangedIsRefusedUnlessTheRunIsFinished) {
  const testing::TempDir folder;
  const fs::path file = folder / "games, 1980.ggf";
  const std::string games = read_file(source_run() / "games.ggf");
  write_file(file, games);
  const TinyRun run({"data.files=\"" + file.string() + "\"", "data.share=1", "stop.steps=8"});
  run.finish();
  write_file(file, games.substr(games.find('\n') + 1));
  const auto before = files_in(run.path());
  expect_refusal(testing::run_outflank({"train", run.path(), "--set", "stop.steps=16"}),
                 HasSubstr(file.string() + " has changed since the run began"));
  fs::remove(file);
  expect_refusal(run.train({"stop.steps=16"}), HasSubstr("data.files: cannot read"));
  EXPECT_EQ(run.train().status, 0);
  EXPECT_TRUE(files_in(run.path()) == before);
}

TEST(Data, ThatCannotWorkIsRefusedBeforeAnyDirectoryIsMade) {
  const testing::TempDir folder;
  const TinyRun run;
  const std::string games = "data.files=" + (source_run() / "games.ggf").string();
  expect_refusal(run.train({"data.share=1"}), HasSubstr("only with data.files"));
  expect_refusal(run.train({games, "data.share=1"}), HasSubstr("set stop.seconds or stop.steps"));
  expect_refusal(run.train({games, "game.size=6"}), HasSubstr("not 6x6 othello"));
  write_file(folder / "huge.safetensors", "");
  fs::resize_file(folder / "huge.safetensors", 1ULL << 42);  // a sparse file
  expect_refusal(run.train({"data.files=" + (folder / "huge.safetensors").string()}),
                 AllOf(HasSubstr("GB of memory"), HasSubstr("data.files")));
  EXPECT_FALSE(fs::exists(run.path()));
}

TEST(Openings, StartEveryGameAndResumeExactly) {
  const testing::TempDir folder;
  write_file(folder / "starts.obf", "-----XO--XO--X-- O;\n--X--OX--OO----- X;\n");
  const Assignments settings = {"selfplay.openings=" + (folder / "starts.obf").string(),
                                "report.sample_every_games=1"};
  const TinyRun run(settings);
  std::set<std::string> starts;
  for (const records::Record& record : records::read_records(run.finish() / "games.ggf", 4)) {
    starts.insert(record.start.cells());
    EXPECT_TRUE(record.end().is_over());
  }
  EXPECT_THAT(starts, ::testing::UnorderedElementsAre("-----XO--XO--X--", "--X--OX--OO-----"));
  expect_exact_resume(settings, "optimizer-000005", run);

  write_file(folder / "starts.obf", "-----XO--XO--X-- O;\n");
  expect_refusal(run.train({"stop.games=80"}),
                 AllOf(HasSubstr("selfplay.openings"), HasSubstr("has changed")));
}

TEST(Teacher, OfAnotherNetworkPlaysTheFirstGamesAndResumesExactlyWithoutItsFile) {
  const testing::TempDir folder;
  const fs::path model = folder / "teacher.safetensors";
  fs::copy(model::weights_files(source_run().path()).back(), model);
  const Assignments settings = {"start_from=" + model.string(), "teacher.share=0.5", "model.channels=8",
                                "report.sample_every_games=1"};
  const TinyRun run(settings);
  EXPECT_THAT(run.train().err, HasSubstr("the new network plays its own games"));
  EXPECT_EQ(model::load_weights(run.path()).options.channels, 8);
  EXPECT_EQ(files_in(run / "state").size(), 4);

  // The first games are the teacher's, whatever the new network is.
  const TinyRun other(settings);
  const auto first_games = [](const TinyRun& some) { return read_file(some / "games.ggf").substr(0, 2500); };
  EXPECT_EQ(first_games(other.finish({"model.channels=12"})), first_games(run));
  EXPECT_NE(read_file(other / "games.ggf"), read_file(run / "games.ggf"));

  const TinyRun stopped(settings);
  ASSERT_EQ(stopped.train_with(fault("kill", "optimizer-000005", 1)).status, -SIGKILL);
  fs::remove(model);
  stopped.finish().expect_same_as(run);
}

}  // namespace
}  // namespace outflank::training
