#include "tests/support/errors.h"
#include "tests/training/tiny_run.h"
#include "training/sweep/sweep_plan.h"

namespace outflank::training {
namespace {

// Two settings of the tiny run, with two seeds each.
class TinySweep {
 public:
  TinySweep() { write_file(folder_ / "tiny.yaml", kTinyConfig); }

  [[nodiscard]] fs::path path() const { return folder_ / "my sweep"; }

  [[nodiscard]] std::vector<std::string> command(const std::vector<std::string>& more = {}) const {
    std::vector<std::string> words = {"sweep",   folder_ / "tiny.yaml",
                                      "--dir",   path(),
                                      "--vary",  "selfplay.td_lambda=0.80,1",
                                      "--seeds", "2",
                                      "--games", "8",
                                      "--set",   "stop.games=16",
                                      "--json"};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  [[nodiscard]] testing::ProgramResult run(const std::vector<std::string>& more = {}) const {
    return testing::Background(command(more)).finish();
  }

 private:
  testing::TempDir folder_;
};

std::vector<nlohmann::json> settings_in(const testing::ProgramResult& result) {
  std::vector<nlohmann::json> lines;
  std::istringstream text(result.out);
  for (std::string line; std::getline(text, line);) lines.push_back(nlohmann::json::parse(line));
  return lines;
}

TEST(Sweep, RatesEachSettingAndItsRunsAreThoseThatTrainWouldMake) {
  const TinySweep sweep;
  const testing::ProgramResult result = sweep.run();
  ASSERT_EQ(result.status, 0) << result.err;
  const std::vector<nlohmann::json> settings = settings_in(result);
  ASSERT_EQ(settings.size(), 2);
  EXPECT_EQ(settings[0]["settings"], (nlohmann::json{{"selfplay.td_lambda", "0.8"}}));
  EXPECT_EQ(settings[0]["runs"], 2);
  EXPECT_NEAR(settings[0]["elo"], -settings[1]["elo"].get<double>(), 1e-6);
  EXPECT_NEAR(settings[1]["lead"], 2 * settings[1]["elo"].get<double>(), 1e-6);
  EXPECT_FALSE(settings[0].contains("verdict"));
  EXPECT_EQ(settings[1]["verdict"], "undecided");
  EXPECT_LT(settings[1]["elo_low"], settings[1]["elo"]);
  EXPECT_EQ(std::ranges::count(read_file(sweep.path() / "results.csv"), '\n'), 5);

  const TinyRun alone({"stop.games=16", "seed=2", "selfplay.td_lambda=1"});
  const fs::path run = sweep.path() / settings[1]["seeds"][1]["run_dir"].get<std::string>();
  EXPECT_EQ(run, sweep.path() / "selfplay.td_lambda=1/seed-2");
  EXPECT_TRUE(read_file(run / Manifest::read(run).checkpoints.back().file) == alone.finish().weights());

  EXPECT_EQ(sweep.run().out, result.out);
  expect_refusal(sweep.run({"--set", "learner.rate=0.5"}), HasSubstr("holds a run with learner.rate"));
}

TEST(Sweep, OneRunsFailureLeavesTheOthersAndIsTriedAgain) {
  const TinySweep sweep;
  const fs::path spoiled = sweep.path() / "selfplay.td_lambda=1/seed-1";
  fs::create_directories(spoiled);
  write_file(sweep.path() / "sweep.json", "{}");
  write_file(spoiled / "notes.txt", "");
  const testing::ProgramResult result = sweep.run();
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, AllOf(HasSubstr("seed-1 failed: "), HasSubstr("notes.txt")));
  EXPECT_EQ(settings_in(result).at(0)["runs"], 2);
  EXPECT_EQ(settings_in(result).at(1)["runs"], 1);

  fs::remove(spoiled / "notes.txt");
  EXPECT_EQ(settings_in(sweep.run()).at(1)["runs"], 2);
}

TEST(Sweep, CtrlCSavesTheRunsUnderWay) {
  const TinySweep sweep;
  const fs::path first = sweep.path() / "selfplay.td_lambda=0.8/seed-1";
  testing::Background process(sweep.command({"--set", "stop.games=100000000", "--jobs", "1"}));
  ASSERT_TRUE(process.wait_until([&] { return fs::exists(first / "run.previous.json"); }));
  process.signal(SIGINT);
  const testing::ProgramResult stopped = process.finish();
  EXPECT_EQ(stopped.status, 130);
  EXPECT_THAT(stopped.err, HasSubstr("The same command resumes it"));
  EXPECT_THAT(read_file(first / "train.log"), HasSubstr("Saved and stopped"));
  EXPECT_FALSE(fs::exists(sweep.path() / "selfplay.td_lambda=1"));
}

TEST(Sweep, PlansEveryCombinationOrOneChangeAtATime) {
  const TinySweep sweep;
  const auto names = [&](std::vector<std::string> flags) {
    flags.insert(flags.end(), {"--vary", "replay.reuse=1, 2,3", "--dry-run"});
    std::vector<std::string> found;
    for (const nlohmann::json& setting : settings_in(sweep.run(flags))) found.push_back(setting["name"]);
    return found;
  };
  EXPECT_EQ(names({}).size(), 6);
  EXPECT_EQ(names({}).at(1), "selfplay.td_lambda=0.8 replay.reuse=2");
  EXPECT_THAT(names({"--one-at-a-time"}),
              ::testing::ElementsAre("base", "selfplay.td_lambda=1", "replay.reuse=2", "replay.reuse=3"));
  EXPECT_FALSE(fs::exists(sweep.path()));
}

// The options of a sweep of configs with these names and texts.
struct ConfigSweep {
  explicit ConfigSweep(const std::map<std::string, std::string>& texts) {
    for (const auto& [name, text] : texts) {
      options.configs.push_back(folder / (name + ".yaml"));
      write_file(options.configs.back(), text);
    }
  }

  [[nodiscard]] std::vector<double> seconds() const {
    std::vector<double> of_each;
    for (const SweepSetting& setting : plan_sweep(options).settings)
      of_each.push_back(setting.runs.front().config.stop.seconds);
    return of_each;
  }

  testing::TempDir folder;
  SweepOptions options{.directory = folder / "sweep"};
};

TEST(Sweep, SeveralConfigsAreEachTriedWithEveryValue) {
  ConfigSweep sweep({{"a", "replay.reuse: 1"}, {"b", "replay.reuse: 2"}});
  sweep.options.varied = {"selfplay.td_lambda=0.5,1"};
  const SweepPlan plan = plan_sweep(sweep.options);
  ASSERT_EQ(plan.settings.size(), 4);
  EXPECT_EQ(plan.settings[2].name, "b selfplay.td_lambda=0.5");
  EXPECT_EQ(plan.settings[2].runs.front().config.replay.reuse, 2);
  EXPECT_EQ(plan.remark, "");
  EXPECT_THAT(testing::input_error([] { plan_sweep({.configs = {"quick", "4x4"}}); }), HasSubstr("one game"));
  EXPECT_THAT(testing::input_error([] { plan_sweep({.configs = {"quick", "quick"}}); }), HasSubstr("twice"));
}

TEST(Sweep, DifferentRecipesGetEqualTimeButOneRecipeKeepsItsTimes) {
  const ConfigSweep recipes({{"a", "{stop.seconds: 90, replay.reuse: 1}"}, {"b", "stop.seconds: 48"}});
  EXPECT_THAT(recipes.seconds(), ::testing::ElementsAre(48, 48));
  EXPECT_THAT(plan_sweep(recipes.options).remark, HasSubstr("48 seconds"));
  EXPECT_EQ(plan_sweep(recipes.options).settings[0].runs[0].config.checkpoint.every_seconds, 3);

  const ConfigSweep times({{"a", "stop.seconds: 90"}, {"b", "stop.seconds: 48"}});
  EXPECT_THAT(times.seconds(), ::testing::ElementsAre(90, 48));
  EXPECT_THAT(plan_sweep(times.options).remark, HasSubstr("different budgets"));
}

TEST(Sweep, KeptCheckpointsAreRatedInTheTournamentAndResumeWithIt) {
  const TinySweep sweep;
  const std::vector<std::string> flags = {"--set", "stop.games=64", "checkpoint.every_seconds=0"};
  const testing::ProgramResult result = sweep.run(flags);
  ASSERT_EQ(result.status, 0) << result.err;
  const nlohmann::json run = settings_in(result).at(1)["seeds"][0];
  const nlohmann::json& checkpoints = run["checkpoints"];
  ASSERT_GE(checkpoints.size(), 3);
  EXPECT_LT(checkpoints[0]["games"], checkpoints[1]["games"]);
  EXPECT_GE(checkpoints[0]["tournament_games"], 48);
  EXPECT_EQ(checkpoints.back()["tournament_elo"], run["elo"]);
  EXPECT_THAT(read_file(sweep.path() / "scaling-by-evaluations.svg"), HasSubstr("selfplay.td_lambda=1"));

  const std::string log = read_file(sweep.path() / "checkpoints.jsonl");
  EXPECT_EQ(sweep.run(flags).out, result.out);
  EXPECT_TRUE(read_file(sweep.path() / "checkpoints.jsonl") == log);
}

TEST(Sweep, AnyMistakeIsFoundBeforeTheFirstRun) {
  const TinySweep sweep;
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{"--vary", "replay.reuse=1,2,-3"}, "replay.reuse must be"},
      {{"--vary", "replay.ruse=1,2"}, "replay.reuse"},
      {{"--vary", "replay.reuse"}, "KEY=A,B"},
      {{"--vary", "replay.reuse=1,1.0"}, "same setting twice"},
      {{"--vary", "game.size=4,6"}, "one game"},
      {{"--vary", "seed=1,2"}, "--seeds"},
      {{"--set", "stop.games=0"}, "must end"},
      {{"--set", "start_from=absent"}, "absent"},
      {{"--player-options", "simulation=5"}, "simulations"},
      {{"--openings", "absent.txt"}, "absent.txt"}};
  for (const auto& [flags, message] : cases) expect_refusal(sweep.run(flags), HasSubstr(message));
  EXPECT_FALSE(fs::exists(sweep.path()));
}

}  // namespace
}  // namespace outflank::training
