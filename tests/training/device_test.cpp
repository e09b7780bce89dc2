// The GPU's way of evaluating and learning, held against the CPU's. `simulated` runs it anywhere, in float32.

#include <numeric>

#include "common/error.h"
#include "model/model.h"
#include "model/torch/backend.h"
#include "model/torch/learner.h"
#include "tests/training/tiny_run.h"
#include "training/run_state.h"

namespace outflank::training {
namespace {

class OnDevice : public ::testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    if (on_gpu() && model::cuda_devices() == 0) GTEST_SKIP() << "there is no GPU";
  }

  static bool on_gpu() { return std::string_view(GetParam()) == "cuda"; }
  static model::Device device() { return model::choose_device(GetParam()); }

  static RunConfig small_run(const Game& game) {
    return {.game = game,
            .model = {.type = "resnet", .blocks = 2, .channels = 16},
            .selfplay = {.games_per_thread = 4, .exact_empties = 0},
            .learner = {.batch_size = 32, .rate = 0.01F}};
  }

  // From a few games of the first weights.
  static std::vector<model::Losses> learn(const RunConfig& config, RunState& state,
                                          const model::Device& where, int steps) {
    ThreadPool pool(1);
    if (state.replay.size() == 0)
      state.replay.add(state.self_play->play(model::make_model(state.weights).exact, {1000, 2}).examples);
    model::Learner learner(*state.weights, state.optimizer, config.learner, pool, Ranks::alone(), where);
    std::vector<model::Losses> losses(steps);
    for (int step = 0; step < steps; ++step) {
      losses[step] =
          learner.step([&](int /*part*/, int count,
                           model::Examples& examples) { state.replay.sample(count, Random(step), examples); },
                       step, 1);
    }
    learner.fetch_weights();
    return losses;
  }

  static void expect_agreement(const model::Model& model, const RunState& state, model::Evaluator& evaluator,
                               int rows) {
    const model::Encoding encoding(model.game);
    model::Examples examples = model::no_examples(model.game);
    state.replay.sample(rows, Random(rows), examples);
    model::Batch got(encoding);
    std::vector<int> moves;
    std::visit(
        [&](const auto& list) {
          for (const auto& example : list) {
            got.add(example.planes);
            moves.push_back(count(example.planes.legal));
          }
        },
        examples);
    model::Batch wanted = got;
    evaluator.start(got);
    model.exact()->evaluate(wanted);
    evaluator.evaluate(got);
    const double tolerance = on_gpu() ? 0.02 : 1e-4;
    for (int row = 0; row < rows; ++row) {
      for (int move = 0; move < moves[row]; ++move)
        ASSERT_NEAR(got.priors(row)[move], wanted.priors(row)[move], tolerance) << model.game.name();
      for (int seat = 0; seat < encoding.values; ++seat)
        ASSERT_NEAR(got.values(row)[seat], wanted.values(row)[seat], tolerance) << model.game.name();
    }
  }

  ThreadPool pool_{1};
};

TEST_P(OnDevice, OutputsAgreeWithTheCpuInEveryVariantAndFollowTheWeights) {
  for (const Game& game : {Game::othello(6), Game::othello(10), Game::reversi(8), Game::royal(3, 7)}) {
    const RunConfig config = small_run(game);
    RunState state(config, pool_);
    model::LiveModel model(state.weights, device());
    for (int spell = 0; spell < 2; ++spell) {
      learn(config, state, {}, 4);
      model.refresh();
      const auto evaluator = model.get().fast();
      for (const int rows : {70, 1, 37}) expect_agreement(model.get(), state, *evaluator, rows);
    }
  }
}

TEST_P(OnDevice, LearnsAsTheCpuDoesAndHandsItsStateBack) {
  const RunConfig config = small_run(Game::reversi(6));
  RunState here(config, pool_);
  RunState there(config, pool_);
  for (const model::Device& where :
       {device(), model::Device()}) {  // the second spell starts from what the first handed back
    const std::vector<model::Losses> wanted = learn(config, here, {}, 5);
    const std::vector<model::Losses> got = learn(config, there, where, 5);
    for (std::size_t step = 0; step < got.size(); ++step) {
      EXPECT_NEAR(got[step].policy, wanted[step].policy, on_gpu() ? 0.1 : 0.002);
      EXPECT_NEAR(got[step].value, wanted[step].value, on_gpu() ? 0.1 : 0.002);
    }
  }
}

// Nine steps, so that the factors take one too.
TEST_P(OnDevice, APatternNetworkLearnsAsOnTheCpu) {
  RunConfig config = small_run(Game::othello(6));
  config.model = {};
  RunState here(config, pool_);
  RunState there(config, pool_);
  const Tensor first = (*here.weights)["embedding"];
  learn(config, here, {}, 9);
  learn(config, there, device(), 9);
  const auto distance = [](const Tensor& a, const Tensor& b) {
    return std::sqrt(std::transform_reduce(a.as().begin(), a.as().end(), b.as().begin(), 0.0, std::plus(),
                                           [](double x, double y) { return (x - y) * (x - y); }));
  };
  const Tensor& wanted = (*here.weights)["embedding"];
  EXPECT_LT(distance((*there.weights)["embedding"], wanted), 0.05 * distance(first, wanted));
  config.learner.autograd = true;
  RunState by_autograd(config, pool_);
  learn(config, by_autograd, {}, 9);
  EXPECT_LT(distance((*by_autograd.weights)["embedding"], wanted), 0.05 * distance(first, wanted));
  TinyRun({"model.type=pattern", std::string("device=") + GetParam()}).finish();
}

TEST_P(OnDevice, EmbeddingsThatNoPositionPicksDecayAsOnTheCpu) {
  RunConfig config = small_run(Game::othello(6));
  config.model = {};
  config.learner = {.batch_size = 8, .embedding_rate = 0.01F, .factor_rate = 0, .embedding_decay = 0.5F};
  for (const model::Device& where : {device(), model::Device()}) {
    RunState state(config, pool_);
    const std::span<float> table = state.weights->file.tensors.at("embedding").as();
    std::ranges::fill(table, 0.125F);
    learn(config, state, where, 64);
    const std::span<float> moments = state.optimizer.tensors.at("embedding.second_moment").as();
    ASSERT_GT(std::ranges::count(moments, 0), moments.size() / 2);
    for (std::size_t row = 0; row < moments.size(); ++row) {
      if (moments[row] > 0) continue;
      ASSERT_NEAR(table[row * config.model.embedding], 0.125 * std::exp(-64 * 0.01 * 0.5), 1e-6) << row;
    }
  }
}

TEST_P(OnDevice, ARunMovesBetweenItAndTheCpu) {
  const TinyRun run({"model.channels=8"});
  const std::string there = std::string("device=") + GetParam();
  run.finish({there}).finish({"device=cpu", "stop.games=96"}).finish({there, "stop.games=128"});
  EXPECT_EQ(run.manifest().totals.games, 128);
  EXPECT_LE(run.manifest().totals.examples_owed, 0);
  const testing::ProgramResult match =
      testing::run_outflank({"eval", "model:simulations=8,path=" + run.path().string(), "--opponent",
                             "random", "--games", "4", "--device", GetParam()});
  EXPECT_EQ(match.status, 0) << match.err;
}

INSTANTIATE_TEST_SUITE_P(Each, OnDevice, ::testing::Values("simulated", "cuda"),
                         [](const auto& test) { return std::string(test.param); });

// Counts the batches that have been started and not yet collected.
class CountingEvaluator final : public model::Evaluator {
 public:
  CountingEvaluator(std::unique_ptr<model::Evaluator> inner, int& in_flight, int& most)
      : inner_(std::move(inner)), in_flight_(in_flight), most_(most) {}

  void start(const model::Batch& /*batch*/) override { most_ = std::max(most_, ++in_flight_); }
  void evaluate(model::Batch& batch) override {
    --in_flight_;
    inner_->evaluate(batch);
  }

 private:
  std::unique_ptr<model::Evaluator> inner_;
  int& in_flight_;
  int& most_;
};

TEST(BatchesInFlight, OverlapAndChangeNoGame) {
  const RunConfig config = {
      .game = Game::othello(6), .model = {.hidden = 32}, .selfplay = {.games_per_thread = 9}};
  ThreadPool pool(1);
  std::vector<selfplay::Round> rounds;
  for (const int batches : {1, 2}) {
    const RunState state(config, pool);
    const model::Model model = model::make_model(state.weights);
    int in_flight = 0;
    int most = 0;
    rounds.push_back(state.self_play->play(
        [&] { return std::make_unique<CountingEvaluator>(model.fast(), in_flight, most); },
        {.moves = 36, .simulations = 8, .batches_in_flight = batches}));
    EXPECT_EQ(most, batches);
    EXPECT_EQ(in_flight, 0);
  }
  EXPECT_EQ(rounds[0].games.size(), 9);
  EXPECT_EQ(rounds[0].games, rounds[1].games);
}

TEST(Device, OneThatIsMissingIsExplainedBeforeAnyWork) {
  const TinyRun run;
  const char* const missing = !model::has_cuda()           ? "LibTorch with CUDA"
                              : model::cuda_devices() == 0 ? "nvidia-smi"
                                                           : "the last is";
  expect_refusal(run.train({"device=cuda:99"}), HasSubstr(missing));
  expect_refusal(run.train({"device=cuda:one"}), HasSubstr("cuda:N"));
  EXPECT_FALSE(fs::exists(run.path()));
}

}  // namespace
}  // namespace outflank::training
