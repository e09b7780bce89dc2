#include <sched.h>

#include <set>

#include "tests/training/tiny_run.h"

namespace outflank::training {
namespace {

// Each rank notes its process, and takes its core from PINS if that is set. All but the first lose their
// arguments, so they know of no config or directory.
constexpr const char* kRankScript = R"sh(echo $$ >"$0/$OMPI_COMM_WORLD_RANK"
[ -z "$PINS" ] || taskset -pc "$(echo $PINS | cut -d, -f$((OMPI_COMM_WORLD_RANK + 1)))" $$ >/dev/null
[ "$OMPI_COMM_WORLD_RANK" = 0 ] || set -- "$1" train none
exec "$@")sh";

// A run under Open MPI, over shared memory.
class Job {
 public:
  Job(int ranks, const TinyRun& run, const Assignments& more = {},
      const testing::Environment& environment = {})
      : process_(command(ranks, run, more), environment) {}

  testing::ProgramResult finish() { return process_.finish(); }
  void signal_launcher(int number) const { process_.signal(number); }
  void signal_rank(int rank, int number) const {
    kill(std::stoi(read_file(pids_ / std::to_string(rank))), number);
  }

  void await_a_save(const TinyRun& run) {
    ASSERT_TRUE(process_.wait_until([&] {
      return Manifest::exists_in(run.path()) && run.manifest().totals.steps > 0;
    })) << process_.err();
  }

 private:
  [[nodiscard]] std::vector<std::string> command(int ranks, const TinyRun& run,
                                                 const Assignments& more) const {
    std::vector<std::string> words = {std::string("PATH=" OUTFLANK_MPI_FOLDER ":") + std::getenv("PATH"),
                                      "OMPI_MCA_pml=ob1",
                                      "OMPI_MCA_btl=self,sm",
                                      "OMPI_MCA_mpi_yield_when_idle=1",
                                      std::string(OUTFLANK_SOURCE_DIR) + "/scripts/run-ranks",
                                      std::to_string(ranks),
                                      "/bin/sh",
                                      "-c",
                                      kRankScript,
                                      pids_ / ".",
                                      OUTFLANK_RANK};
    for (const std::string& word : run.command(more)) words.push_back(word);
    return words;
  }

  testing::TempDir pids_;
  testing::Background process_;
};

void finish_on(int ranks, const TinyRun& run, const Assignments& more = {}) {
  const testing::ProgramResult outcome = Job(ranks, run, more).finish();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  // Every save compares the ranks' weights.
  EXPECT_THAT(outcome.err, ::testing::Not(HasSubstr("drifted")));
  if (ranks > 1) {
    EXPECT_THAT(outcome.err, HasSubstr(std::to_string(ranks) + " ranks of"));
  }
}

const Assignments kEndless = {"stop.games=100000000"};

TEST(Ranks, TwoOfOneThreadLearnExactlyWhatOneOfTwoThreadsDoes) {
  for (const char* const type : {"model.type=pattern", "model.type=resnet"}) {
    // With whole games in each round, both deal them out in the same order.
    const Assignments settings = {type, "game.size=6", "selfplay.moves_per_round=36"};
    const TinyRun ranks(settings);
    const TinyRun threads(settings);
    finish_on(2, ranks);
    finish_on(1, threads, {"threads=2"});
    EXPECT_TRUE(ranks.weights() == threads.weights()) << type;
    EXPECT_EQ(ranks.history(), threads.history());
  }
}

TEST(Ranks, GetTheLeadersFilesOpeningsAndTeacher) {
  const TinyRun source({"game.size=6", "stop.games=16", "report.sample_every_games=1"});
  finish_on(1, source);
  const std::string games = source / "games.ggf";
  const Assignments settings = {"game.size=6",
                                "selfplay.moves_per_round=36",
                                "model.channels=8",
                                "stop.games=48",
                                "data.files=" + games,
                                "selfplay.openings=" + games,
                                "start_from=" + source.path().string()};
  const TinyRun ranks(settings);
  const TinyRun threads(settings);
  finish_on(2, ranks);
  finish_on(1, threads, {"threads=2"});
  EXPECT_TRUE(ranks.weights() == threads.weights());
}

TEST(Ranks, ShareTheMemoryOfTheirMachineEvenOnCoresOfTheirOwn) {
  cpu_set_t allowed;
  sched_getaffinity(0, sizeof allowed, &allowed);
  if (CPU_COUNT(&allowed) < 2) GTEST_SKIP() << "there is only one core";
  std::string pins;
  for (int core = 0; core < CPU_SETSIZE; ++core)
    pins += CPU_ISSET(core, &allowed) ? std::to_string(core) + "," : "";
  const TinyRun run({"stop.games=0", "replay.max_positions=1e10"});
  const auto available = [&](int ranks) {
    const std::string message = Job(ranks, run, {}, {{"PINS", pins}}).finish().err;
    return std::stod(message.substr(message.find("there is ") + 9));
  };
  EXPECT_NEAR(available(2), available(1) / 2, 0.1);
}

TEST(Ranks, PlayDifferentGames) {
  const TinyRun run({"game.size=8", "stop.games=16", "report.sample_every_games=1"});
  finish_on(2, run);
  std::istringstream records(read_file(run / "games.ggf"));
  std::set<std::string> games;
  for (std::string line; std::getline(records, line);) games.insert(line.substr(line.find("BO[")));
  EXPECT_EQ(games.size(), 16);
}

TEST(Ranks, KeepIdenticalWeightsWhileLearningOverlapsPlay) {
  const TinyRun run(
      {"device=simulated", "game.variant=royal", "game.size=7", "game.players=3", "stop.games=32"});
  finish_on(2, run);
  EXPECT_GT(run.manifest().totals.steps, 0);
}

TEST(Ranks, SaveOnASignalAndResumeInAnotherNumber) {
  const TinyRun run(
      {"replay.min_positions=1000000", "replay.max_positions=1000000", "checkpoint.every_seconds=1"});
  Job job(2, run, kEndless);
  job.await_a_save(run);
  job.signal_launcher(SIGTERM);
  const testing::ProgramResult stopped = job.finish();
  EXPECT_EQ(stopped.status, 143) << stopped.err;
  EXPECT_THAT(stopped.err, HasSubstr("Saved and stopped"));

  for (const int ranks : {3, 1}) {
    const Manifest before = run.manifest();
    const std::int64_t games = before.totals.games + 100;  // reached only if no unfinished game is lost
    finish_on(ranks, run, {"stop.games=" + std::to_string(games)});
    EXPECT_EQ(run.manifest().totals.games, games);
    EXPECT_EQ(run.manifest().replay_begin, 0);
    EXPECT_GT(run.metrics().back().at("replay_positions"), before.replay.back().last);
  }
}

TEST(Ranks, ASignalToAnyOneSavesTheRun) {
  const TinyRun run;
  Job job(2, run, kEndless);
  job.await_a_save(run);
  job.signal_rank(1, SIGTERM);
  const testing::ProgramResult outcome = job.finish();
  EXPECT_EQ(outcome.status, 143) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("Saved and stopped"));
}

TEST(Ranks, OneThatDiesEndsTheJobAndTheRunResumes) {
  for (const int victim : {0, 1}) {
    const TinyRun run;
    Job job(2, run, kEndless);
    job.await_a_save(run);
    job.signal_rank(victim, SIGKILL);
    EXPECT_NE(job.finish().status, 0);
    const std::int64_t games = run.manifest().totals.games + 40;
    finish_on(2, run, {"stop.games=" + std::to_string(games)});
    EXPECT_EQ(run.manifest().totals.games, games);
  }
}

TEST(Ranks, ABadConfigIsRefusedOnce) {
  const TinyRun run;
  const testing::ProgramResult outcome = Job(2, run, {"sed=1"}).finish();
  EXPECT_EQ(outcome.status, 2) << outcome.err;
  // mpirun adds a notice of its own, or not, by which of its events comes first.
  std::vector<std::string> messages;
  std::istringstream lines(outcome.err);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("outflank:")) messages.push_back(line);
  }
  EXPECT_THAT(messages, ::testing::ElementsAre(HasSubstr("did you mean 'seed'"))) << outcome.err;
  EXPECT_FALSE(fs::exists(run.path()));
}

}  // namespace
}  // namespace outflank::training
