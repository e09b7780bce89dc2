// Who may write in a run directory, and what stays there.

#include "model/load.h"
#include "tests/training/tiny_run.h"

namespace outflank::training {
namespace {

TEST(Directory, HasOneWriterAndAnyNumberOfReaders) {
  const TinyRun run({"stop.games=0", "checkpoint.milestone_growth=0"});
  testing::Background live(run.command());
  ASSERT_TRUE(
      live.wait_until([&] { return fs::exists(run / "run.json") && run.manifest().totals.steps > 0; }));
  expect_refusal(run.train(), HasSubstr("another process is training in"));

  const testing::TempDir output;
  for (const std::vector<std::string>& command :
       std::vector<std::vector<std::string>>{{"eval", "model:simulations=0,path=" + run.path().string(),
                                              "--opponent", "random", "--games", "2", "--threads", "1"},
                                             {"export", run.path(), "--output", output / "model.onnx"},
                                             {"report", run.path()}}) {
    const testing::ProgramResult outcome = testing::run_outflank(command);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }
  const std::int64_t saves = run.manifest().saves;
  ASSERT_TRUE(live.wait_until([&] {
    EXPECT_EQ(model::load_weights(run.path()).game.size, 4);
    EXPECT_FALSE(model::load_kept_weights(run.path()).empty());
    return run.manifest().saves > saves + 20;
  }));

  live.signal(SIGKILL);
  run.finish({"stop.games=" + std::to_string(run.manifest().totals.games + 50)});
}

TEST(Launch, ACommandInTheShellOfASlurmStepRunsAlone) {
  const std::vector<std::string> command = {"train", "4x4", "--dry-run"};
  const testing::Environment shell = {{"SLURM_STEP_NUM_TASKS", "4"},
                                      {"SLURM_TASK_PID", std::to_string(getpid())}};
  const testing::ProgramResult outcome = testing::Background(command, shell).finish();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST(Directory, OfSomeoneElsesIsNeverWrittenTo) {
  for (const char* const name : {"notes.txt", "run.json"}) {
    const TinyRun run;
    fs::create_directory(run.path());
    write_file(run / name, "{}");
    const auto before = files_in(run.path());
    expect_refusal(run.train(), HasSubstr(name));
    EXPECT_TRUE(files_in(run.path()) == before);
  }
}

TEST(Directory, KeepsMilestonesAndTheUsersFilesAndNoMore) {
  const TinyRun run({"checkpoint.keep=2", "checkpoint.milestone_growth=1"});
  const Manifest early = run.finish().manifest();
  const std::vector<std::string> own = {"checkpoints/best.safetensors", "replay/positions-mine.safetensors",
                                        "notes.txt"};
  for (const std::string& name : own) write_file(run / name, "mine");
  const Manifest late = run.finish({"stop.games=400"}).manifest();

  for (const std::string& name : own) EXPECT_EQ(read_file(run / name), "mine");
  for (const Manifest::Checkpoint& checkpoint : early.checkpoints) {
    EXPECT_EQ(fs::exists(run / checkpoint.file), checkpoint.milestone) << checkpoint.file;
  }
  const auto count = [&](const char* folder) { return files_in(run / folder).size(); };
  const auto milestones = std::ranges::count(late.checkpoints, true, &Manifest::Checkpoint::milestone);
  EXPECT_GT(late.saves, 80);
  EXPECT_THAT(milestones, AllOf(::testing::Ge(5), ::testing::Le(12)));
  EXPECT_LE(count("checkpoints"), milestones + 3);
  EXPECT_EQ(count("state"), 4);
  EXPECT_LE(count("replay"), late.replay.size() + 3);
  EXPECT_EQ(late.replay.back().last - late.replay_begin, 200);
  EXPECT_GT(late.replay.front().last, late.replay_begin);
  for (const char* const name : {"config.yaml", "version.txt", "train.log", "games.ggf"})
    EXPECT_GT(fs::file_size(run / name), 0);
}

}  // namespace
}  // namespace outflank::training
