// What a config leaves unsaid, and what it says in vain.

#include "model/load.h"
#include "tests/support/errors.h"
#include "tests/training/tiny_run.h"
#include "training/config/config_file.h"
#include "training/config/run_request.h"

namespace outflank::training {
namespace {

using ::testing::FieldsAre;

RunConfig own_config(const std::string& text, const Assignments& assignments = {}) {
  const testing::TempDir folder;
  write_file(folder / "own.yaml", text);
  return load_config(folder / "own.yaml", assignments);
}

TEST(Limits, OneThatTheUserDidNotWriteGivesWayToOneThatTheyDid) {
  EXPECT_THAT(own_config("", {"stop.games=5"}).stop, FieldsAre(0, 5, 0));
  EXPECT_THAT(own_config("stop: {steps: 7}").stop, FieldsAre(0, 0, 7));
  EXPECT_THAT(load_config("quick", {"stop.games=5"}).stop, FieldsAre(0, 5, 0));
  EXPECT_THAT(load_config("4x4", {"stop.seconds=9"}).stop, FieldsAre(9, 0, 0));
  EXPECT_THAT(load_config("quick", {"stop.games=5", "stop.seconds=9"}).stop, FieldsAre(9, 5, 0));
  EXPECT_THAT(own_config("stop: {seconds: 9}", {"stop.games=5"}).stop, FieldsAre(9, 5, 0));
}

TEST(Limits, AStoppedRunIsNotCalledFinishedUnderABudgetThatItHasUsed) {
  const TinyRun run;
  ASSERT_EQ(run.train_with(fault("signal=2", "optimizer-000007", 1)).status, 130);
  const auto before = files_in(run.path());
  expect_refusal(run.train({"stop.games=8"}), HasSubstr("its learning rate could not come down"));
  EXPECT_TRUE(files_in(run.path()) == before);
  run.finish().finish({"stop.games=8"});
}

TEST(Recipe, FollowsTheBudgetWhereTheConfigIsSilent) {
  const RunConfig minutes = load_config("cpu", {"threads=2"});
  const RunConfig hours = load_config("cpu", {"threads=2", "stop.seconds=28800"});
  EXPECT_GT(hours.search.simulations, minutes.search.simulations);
  EXPECT_GT(hours.learner.batch_size, minutes.learner.batch_size);
  EXPECT_GT(hours.replay.max_positions, minutes.replay.max_positions);
  EXPECT_GT(hours.checkpoint.every_seconds, minutes.checkpoint.every_seconds);
  EXPECT_EQ(hours.values(), load_config("night", {"threads=2"}).values());
  EXPECT_EQ(load_config("night", {"search.simulations=16"}).search.simulations, 16);
  EXPECT_GT(load_config("cpu", {"threads=64"}).search.simulations, minutes.search.simulations);
}

TEST(Recipe, WidensTheEmbeddingsOfARunThatCanFillThem) {
  EXPECT_EQ(load_config("quick", {"threads=2"}).model.embedding, 32);
  EXPECT_EQ(load_config("cpu", {"threads=2"}).model.embedding, 64);
  EXPECT_EQ(load_config("cpu", {"threads=2", "start_from=pretrained"}).model.embedding, 32);
  EXPECT_EQ(load_config("long", {"threads=2", "start_from=pretrained"}).model.embedding, 64);
}

TEST(Recipe, LevelsMoreMovesWithMoreGames) {
  EXPECT_EQ(load_config("quick", {"stop.games=1000"}).selfplay.levelling_share, 0);
  EXPECT_EQ(load_config("quick", {"stop.games=200000"}).selfplay.levelling_share, 0.2F);
  EXPECT_EQ(load_config("night", {"threads=2"}).selfplay.levelling_share, 0.25F);
  EXPECT_EQ(load_config("quick", {"threads=2", "start_from=pretrained"}).selfplay.levelling_share, 0.25F);
}

TEST(Recipe, OfARunChangesWithItsLimitsAndNotWithItsThreads) {
  const RunConfig first = load_config("cpu", {"threads=2"});
  std::map<std::string, std::string> own = first.defaults;
  own["model.type"] = "pattern";
  EXPECT_EQ(load_config("cpu", {"threads=64"}, own).search.simulations, first.search.simulations);
  EXPECT_GT(load_config("night", {"threads=2"}, own).search.simulations, first.search.simulations);
}

TEST(Recipe, OfAnEarlierReleaseStaysUnderAnyBudget) {
  const RunConfig config =
      resolve_request(OUTFLANK_SOURCE_DIR "/tests/stored/1/run", {}, {"stop.games=100000000"}).config;
  EXPECT_EQ(config.learner.batch_size, 32);
  EXPECT_EQ(config.selfplay.levelling_share, 0);
  EXPECT_EQ(config.learner.embedding_decay, 0);
  EXPECT_EQ(config.model.value_curve, "tanh");
}

TEST(IdleKeys, AreRefusedWithWhatWouldMakeThemAct) {
  for (const auto& [assignment, condition] : {std::pair("model.blocks=5", "model.type resnet"),
                                              {"search.noise_alpha=0.3", "search.type puct"},
                                              {"search.fast_simulations=3", "search.full_share below 1"},
                                              {"data.share=0.25", "data.files"},
                                              {"teacher.share=0.5", "start_from"}}) {
    EXPECT_THAT(testing::input_error([&, text = assignment] { load_config("quick", {text}); }),
                AllOf(HasSubstr("has no effect"), HasSubstr(condition)));
  }
  const std::string tower = "model:\n  type: resnet\n  hidden: 64\n";
  EXPECT_THAT(testing::input_error([&] { own_config(tower); }),
              HasSubstr("own.yaml:3: model.hidden has no effect"));
  EXPECT_EQ(own_config("model: {hidden: 64}", {"model.type=resnet"}).model.type, "resnet");
}

TEST(StartFrom, GrowsTheNetworkToHoldTheModelAndLowersTheRates) {
  const testing::TempDir folder;
  model::Weights::initial({}, {.embedding = 64, .hidden = 96, .phases = 1}, Random())
      .file.save(folder / "wide.safetensors");
  const RunConfig fresh = load_config("quick", {"threads=2"});
  const RunConfig config =
      load_config("quick", {"threads=2", "start_from=" + (folder / "wide.safetensors").string()});
  EXPECT_EQ(config.model.embedding, 64);
  EXPECT_EQ(config.model.hidden, 96);
  EXPECT_LT(config.learner.rate, fresh.learner.rate / 2);
  EXPECT_GT(config.search.first_simulations, fresh.search.first_simulations);
}

TEST(StartFrom, IsRefusedForARunThatHasBegunAndCountsTheGamesOfBoth) {
  const TinyRun first;
  const std::string start = "start_from=" + first.finish().path().string();
  expect_refusal(first.train({start, "stop.games=100"}), HasSubstr("started from nothing"));
  const TinyRun second;
  second.finish({start}).finish({"stop.games=80"});
  EXPECT_EQ(second.manifest().config.at("start_from"), first.path().string());
  EXPECT_EQ(model::load_weights(second.path()).file.metadata.at("games"), "144");
}

}  // namespace
}  // namespace outflank::training
