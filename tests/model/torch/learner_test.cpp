#include "model/torch/learner.h"

#include "selfplay/replay.h"
#include "selfplay/self_play.h"
#include "tests/model/support.h"

namespace outflank::model {
namespace {

// A network that has learned for a while from a few games.
struct Trained {
  Trained(const Game& game, const ModelOptions& options, int steps, int threads = 1)
      : weights(std::make_shared<Weights>(Weights::initial(game, options, Random(1)))) {
    ThreadPool pool(threads);
    const Model teacher = mcts::fake_model(game, [&](int bit) {  // a taste that symmetry keeps
      const Move square = square_of(bit, game.size);
      const auto outer = [&](int line) { return line == 0 || line == game.size - 1; };
      return outer(square / game.size) || outer(square % game.size) ? 3.0F : 0.0F;
    });
    selfplay::ReplayWindow replay(game, {});
    replay.add(selfplay::SelfPlay::create(
                   game, options.scale(game), {},
                   {.games_per_thread = 6 / threads, .td_lambda = 1, .exact_empties = 0}, Random(2), pool)
                   ->play(teacher.fast, {1000, 4})
                   .examples);
    TensorFile state;
    Learner learner(*weights, state,
                    {.batch_size = 64, .rate = 0.01F, .value_weight = 5, .ownership_weight = 1}, pool);
    for (int step = 0; step < steps; ++step) {
      losses.push_back(
          learner.step([&](int part, int count,
                           Examples& examples) { replay.sample(count, Random(step).fork(part), examples); },
                       step, 1));
    }
  }

  std::shared_ptr<Weights> weights;
  std::vector<Losses> losses;
};

TEST(Learner, LowersEveryLossOfBothNetworksInEveryVariant) {
  for (const auto& [game, options] : {std::pair{Game::othello(6), kSmallPattern},
                                      {Game::othello(10), kSmallPattern},
                                      {Game::reversi(6), kSmallPattern},
                                      {Game::othello(6), kSmallResnet},
                                      {Game::reversi(6), kSmallResnet},
                                      {Game::royal(2, 5), kSmallResnet},
                                      {Game::royal(4, 7), kSmallResnet}}) {
    SCOPED_TRACE(game.name() + " " + options.type);
    const std::vector<Losses> losses = Trained(game, options, 120).losses;
    Losses first;
    Losses last;
    for (int step = 0; step < 10; ++step) {
      first += losses[step];
      last += losses[losses.size() - 1 - step];
    }
    EXPECT_LT(last.policy, 0.95 * first.policy);
    EXPECT_LT(last.value, 0.8 * first.value);
    EXPECT_LT(last.ownership, 0.95 * first.ownership);
  }
}

TEST(Learner, RepeatsExactlyOnSeveralThreads) {
  for (const ModelOptions& options : {kSmallPattern, kSmallResnet}) {
    const Trained first(Game::othello(6), options, 5, 2);
    const Trained second(Game::othello(6), options, 5, 2);
    for (const auto& [name, tensor] : first.weights->file.tensors)
      EXPECT_TRUE(tensor.bytes == (*second.weights)[name].bytes) << name;
  }
}

TEST(Learner, LeavesWeightsThatQuantiseWell) {
  for (const auto& [game, options] : {std::pair{Game(), kSmallPattern},
                                      {Game::reversi(), kSmallPattern},
                                      {Game::othello(6), kSmallResnet},
                                      {Game::royal(3, 7), kSmallResnet}}) {
    SCOPED_TRACE(game.name() + " " + options.type);
    const Model model = make_model(Trained(game, options, 60).weights);
    const std::vector<Position> positions = varied_positions(game, 74);
    const Answers exact = answers_of(model.exact, positions, 37);
    ASSERT_GT(spread_of(exact.values), 0.3F * model.scale.steepness());
    const Answers fast = answers_of(model.fast, positions, 37);
    expect_close(fast.priors, exact.priors, 0.08, 0.01);
    expect_close(fast.values, exact.values, 0.1, 0.02);
  }
}

}  // namespace
}  // namespace outflank::model
