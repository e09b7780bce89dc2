// A run that is stopped, however and whenever, ends as one that never was.

#include <fmt/core.h>

#include "common/random.h"
#include "common/stopwatch.h"
#include "tests/training/tiny_run.h"

namespace outflank::training {
namespace {

TEST(Resume, ARunRepeatsExactlyWhateverTheClockAndTheMeasurements) {
  for (const char* const network : {"model.type=pattern", "model.type=resnet"}) {
    const TinyRun first({network, "threads=2"});
    const TinyRun second({network, "threads=2"});
    first.finish();
    second.finish({"checkpoint.every_seconds=1000", "ladder.time_share=0.1", "ladder.every_seconds=0"});
    EXPECT_TRUE(first.weights() == second.weights()) << network;
  }
}

TEST(Resume, SurvivesAKillAtEveryStepOfTheStartAndOfASave) {
  const TinyRun run({"stop.games=160"});
  for (int step = 1; step <= 2; ++step)
    ASSERT_EQ(run.train_with(fault("kill", "run.json", step)).status, -SIGKILL);
  ASSERT_EQ(run.train_with(fault("kill", "config.yaml", 1)).status, -SIGKILL);
  ASSERT_EQ(run.train_with(fault("kill", "step-00000000", 2)).status, -SIGKILL);
  ASSERT_EQ(run.train_with(fault("kill", "optimizer-000006", 1)).status, -SIGKILL);

  // Each start is killed one step further into its first save, until that is the start of the second.
  std::string faults;
  for (int step = 1;; ++step) {
    const std::int64_t next = run.manifest().saves + 1;
    const testing::ProgramResult outcome =
        run.train_with(fault("kill", fmt::format("optimizer-{:06}", next), step));
    ASSERT_EQ(outcome.status, -SIGKILL) << outcome.err;
    ASSERT_THAT(outcome.err, ::testing::Not(HasSubstr("set aside")));
    faults += outcome.err;
    if (outcome.err.find(fmt::format("optimizer-{:06}", next + 1)) != std::string::npos) break;
  }
  for (const auto& [call, file] : {std::pair("write", "state/games"),
                                   {"rename", "replay/"},
                                   {"rename", "checkpoints/"},
                                   {"write", "run.previous.json"},
                                   {"rename", "run.json"},
                                   {"remove", "state/"},
                                   {"write", "metrics.jsonl"}}) {
    // Not every round has every step, so one that those saves lacked is killed by its file's name.
    const std::string wanted = fmt::format("fault at {} {}", call, (run / file).string());
    for (const int step : {2, 1, 3, 4}) {
      if (faults.find(wanted) == std::string::npos) faults += run.train_with(fault("kill", file, step)).err;
    }
    EXPECT_THAT(faults, HasSubstr(wanted));
  }
  const TinyRun reference({"stop.games=160"});
  run.finish().expect_same_as(reference.finish());
  EXPECT_EQ(read_file(run / "games.ggf"), read_file(reference / "games.ggf"));
}

// OUTFLANK_TEST_KILLS=200 makes it a long test.
TEST(Resume, SurvivesKillsAtRandomMoments) {
  const char* const wanted = std::getenv("OUTFLANK_TEST_KILLS");
  const Assignments settings = {"model.type=pattern", "threads=2", "stop.games=100"};
  const auto has_begun = [](const testing::Background& program) {
    return program.err().find(" network") != std::string::npos;
  };

  const TinyRun reference(settings);
  testing::Background timed(reference.command());
  ASSERT_TRUE(timed.wait_until([&] { return has_begun(timed); }));
  const Stopwatch stopwatch;
  ASSERT_EQ(timed.finish().status, 0);
  const double seconds = stopwatch.seconds();

  Random random(7);
  for (int kills = wanted != nullptr ? std::stoi(wanted) : 5; kills > 0;) {
    const TinyRun run(settings);
    for (int status = -SIGKILL; status != 0 && kills > 0;) {
      testing::Background program(run.command());
      program.wait_until([&] { return has_begun(program); });
      std::this_thread::sleep_for(std::chrono::duration<double>(random.uniform() * seconds / 4));
      program.signal(SIGKILL);
      status = program.finish().status;
      ASSERT_THAT(status, ::testing::AnyOf(0, -SIGKILL)) << program.err();
      ASSERT_THAT(program.err(), ::testing::Not(HasSubstr("set aside")));
      kills -= status == 0 ? 0 : 1;
    }
    run.finish().expect_same_as(reference);
  }
}

TEST(Resume, IsExactInTheOtherGamesToo) {
  for (const Assignments& game : {Assignments{"game.variant=reversi"},
                                  {"game.variant=royal", "game.size=5", "game.players=3", "stop.games=16"}}) {
    const TinyRun run(game);
    const TinyRun reference(game);
    ASSERT_EQ(run.train_with(fault("kill", "optimizer-000006", 1)).status, -SIGKILL);
    run.finish().expect_same_as(reference.finish());
    EXPECT_EQ(read_file(run / "games.pgn"), read_file(reference / "games.pgn"));
  }
}

TEST(Resume, ASignalSavesAndStops) {
  const TinyRun run({"checkpoint.every_seconds=1000"});
  std::int64_t games = 0;
  for (const auto& [signal, status] : {std::pair(SIGINT, 130), {SIGTERM, 143}, {SIGUSR1, 143}}) {
    const testing::ProgramResult outcome =
        run.train_with(fault("signal=" + std::to_string(signal), "metrics.jsonl", 1));
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("The same command resumes it"));
    EXPECT_GT(run.manifest().totals.games, games);
    games = run.manifest().totals.games;
  }
  EXPECT_TRUE(run.finish().weights() == TinyRun().finish().weights());
}

TEST(Resume, LeavesAFinishedRunAloneAndExtendsItForALargerBudget) {
  const TinyRun run;
  const auto before = files_in(run.finish().path());
  const testing::ProgramResult again = run.train();
  EXPECT_EQ(again.status, 0);
  EXPECT_THAT(again.out, HasSubstr("raise stop.seconds or stop.games"));
  EXPECT_TRUE(files_in(run.path()) == before);

  const fs::path old_end = model::weights_files(run.path()).back();
  const testing::ProgramResult longer =
      testing::run_outflank({"train", run.path(), "--set", "stop.games=100"});
  EXPECT_EQ(longer.status, 0);
  EXPECT_THAT(longer.err, HasSubstr("stop.games changes from 64 to 100"));
  EXPECT_TRUE(read_file(run / "metrics.jsonl").starts_with(before.at("metrics.jsonl")));
  EXPECT_TRUE(fs::exists(old_end));
  std::int64_t games = 0;
  for (const nlohmann::json& line : run.metrics()) {
    EXPECT_GT(line.at("games"), games);
    games = line.at("games");
  }
  EXPECT_EQ(games, 100);
}

TEST(Resume, RefusesAnotherGameOrNetworkNamingEveryKey) {
  const TinyRun run;
  const auto before = files_in(run.finish().path());
  expect_refusal(run.train({"game.size=6", "model.channels=8", "stop.games=100"}),
                 AllOf(HasSubstr("game.size 4 (not 6)"), HasSubstr("model.channels 4 (not 8)")));
  EXPECT_TRUE(files_in(run.path()) == before);
}

TEST(Resume, ARunRecordsItsThreadsAndStillFollowsTheNextMachine) {
  const TinyRun run({"threads=0"});
  Manifest save = run.finish().manifest();
  const int cores = save.machines.back().threads;
  const auto threads_of = [&](std::vector<std::string> more) {
    more.insert(more.begin(), {"train", run.path(), "--dry-run"});
    const std::string config = testing::run_outflank(more).out;
    return std::stoi(config.substr(config.find("\nthreads:") + 9));
  };
  EXPECT_GT(cores, 0);
  EXPECT_THAT(read_file(run / "config.yaml"), HasSubstr(fmt::format("\nthreads: {}\n", cores)));
  EXPECT_EQ(threads_of({}), 0);
  EXPECT_EQ(threads_of({"--threads", std::to_string(cores)}), cores);
  EXPECT_EQ(threads_of({"--run-dir", run / "again"}), cores);

  EXPECT_THAT(run.train({"stop.games=80", fmt::format("threads={}", cores + 1)}).err,
              HasSubstr(fmt::format("Until now it ran with {} thread", cores)));
  save = run.manifest();
  ASSERT_EQ(save.machines.size(), 2);
  EXPECT_EQ(save.machines.back().games, 64);
}

TEST(Resume, APathThatIsNotUtf8IsNotTakenForAChange) {
  const testing::TempDir folder;
  const TinyRun first;
  fs::copy(first.finish().path(), folder / "caf\xE9", fs::copy_options::recursive);
  const TinyRun run({"start_from=" + (folder / "caf\xE9").string(),
                     "data.files=" + (folder / "caf\xE9/games.ggf").string()});
  const testing::ProgramResult outcome = run.finish().train({"stop.games=70"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, ::testing::Not(::testing::ContainsRegex("(start_from|data.files) changes")));
}

TEST(Resume, ANewRunCanStartFromAModel) {
  const TinyRun teacher;
  const TinyRun pupil({"start_from=" + teacher.finish().path().string(), "seed=2", "checkpoint.keep=100"});
  expect_refusal(pupil.train({"game.size=6"}),
                 AllOf(HasSubstr("start_from"), HasSubstr("game.size 4 (not 6)")));
  EXPECT_FALSE(fs::exists(pupil.path()));

  pupil.finish();
  const TensorFile first = TensorFile::load(model::weights_files(pupil.path()).front());
  for (const auto& [name, tensor] : TensorFile::parse(teacher.weights(), "the teacher").tensors)
    EXPECT_TRUE(first.tensors.at(name).bytes == tensor.bytes) << name;
  EXPECT_FALSE(pupil.weights() == teacher.weights());
  fs::remove_all(teacher.path());
  EXPECT_EQ(testing::run_outflank({"train", pupil.path(), "--set", "stop.games=80"}).status, 0);
}

}  // namespace
}  // namespace outflank::training
