// The switches that a researcher compares.

#include "mcts/searcher.h"
#include "model/load.h"
#include "model/model.h"
#include "tests/training/tiny_run.h"
#include "training/replay_export.h"

namespace outflank::training {
namespace {

TEST(Techniques, EachSwitchChangesWhatIsLearned) {
  const auto stem_with = [](const Assignments& settings) {
    return model::load_weights(TinyRun(settings).finish().path())["stem.weight"].bytes;
  };
  const auto usual = stem_with({});
  for (const char* const setting :
       {"model.global_pooling=false", "search.proofs=false", "replay.symmetries=false",
        "search.full_share=0.5", "replay.reanalyse=1", "selfplay.levelling_share=0.5"})
    EXPECT_FALSE(stem_with({setting}) == usual) << setting;
}

TEST(Techniques, UnderAPlayoutCapOnlyFullSearchesTeachThePolicy) {
  const TinyRun run({"search.simulations=16", "search.full_share=0.25", "search.fast_simulations=2"});
  const model::Weights weights = model::load_weights(run.finish().path());
  const TensorFile examples = export_replay(run.path(), weights, 0);
  const std::span<const float> policy = examples.tensors.at("policy_weight").as();
  EXPECT_NEAR(1.0 * std::ranges::count(policy, 1.0F) / std::ssize(policy), 0.25, 0.1);
  EXPECT_THAT(examples.tensors.at("value_weight").as(), ::testing::Each(1));
}

TEST(Techniques, ReanalysisAddsExamplesAndStillResumesExactly) {
  for (const char* const variant : {"game.variant=othello", "game.variant=reversi"}) {
    const TinyRun whole({variant, "replay.reanalyse=1"});
    const TinyRun stopped({variant, "replay.reanalyse=1"});
    const double positions = whole.finish().metrics().back().at("positions");
    const double without = TinyRun({variant}).finish().metrics().back().at("positions");
    EXPECT_NEAR(positions / without, 2, 0.2);
    ASSERT_EQ(stopped.train_with(fault("signal=2", "optimizer-000007", 1)).status, 130);
    stopped.finish().expect_same_as(whole);
  }
}

TEST(Techniques, LevellingResumesExactly) {
  const TinyRun whole({"selfplay.levelling_share=0.5"});
  const TinyRun stopped({"selfplay.levelling_share=0.5"});
  ASSERT_EQ(stopped.train_with(fault("signal=2", "optimizer-000007", 1)).status, 130);
  stopped.finish().expect_same_as(whole.finish());
}

TEST(Techniques, AControlPlaysWithTheSearchThatTrainedIt) {
  const TinyRun run({"search.also_in_play=true", "search.exploration=1.5", "search.proofs=false"});
  const model::Model model = model::load_model(run.finish().path(), model::Backend(), std::nullopt);
  const mcts::PlayOptions options = mcts::PlayOptions::of(model);
  EXPECT_EQ(options.tree.exploration, 1.5F);
  EXPECT_EQ(options.tree.policy_temperature, 1);

  // With proofs, a search of so small a game ends as soon as it is solved.
  const Interrupt never;
  const mcts::Searcher::Request request = {Position(4).after(1).after(0).after(4).after(2)};
  const auto simulations = [&](bool proofs) {
    mcts::PlayOptions own = options;
    own.simulations = 50'000;
    own.tree.proofs = proofs;
    return mcts::Searcher(model, own, 2, never).search({&request, 1})[0].simulations;
  };
  EXPECT_EQ(simulations(options.tree.proofs), 50'000);
  EXPECT_LT(simulations(true), 50'000);
}

}  // namespace
}  // namespace outflank::training
