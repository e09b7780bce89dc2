#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <numeric>

#include "common/error.h"
#include "model/fold.h"
#include "model/model.h"
#include "model/pattern/patterns.h"
#include "model/torch/learner.h"
#include "selfplay/replay.h"
#include "selfplay/self_play.h"
#include "tests/mcts/fakes.h"
#include "tests/support/files.h"

namespace outflank::model {
namespace {

const ModelOptions kSmallPattern = {.hidden = 64, .layers = 2};
const ModelOptions kSmallResnet = {.type = "resnet", .blocks = 2, .channels = 8};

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
                   game, 0.5F, {}, {.games_per_thread = 6 / threads, .td_lambda = 1, .exact_empties = 0},
                   Random(2), pool)
                   ->play(teacher.fast, {1000, 4})
                   .examples);
    TensorFile state;
    Learner learner(*weights, state, {.batch_size = 64, .rate = 0.01F}, pool);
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

std::vector<Position> varied_positions(const Game& game, int count) {
  Random random(9);
  std::vector<Position> positions;
  while (positions.size() < count) {
    const Position position = mcts::random_play(game, 1 + random.below(game.squares()), random);
    if (!position.is_over()) positions.push_back(position);
  }
  return positions;
}

struct Answers {
  std::vector<float> priors;
  std::vector<float> values;
};

Answers answers_of(const EvaluatorFactory& factory, const std::vector<Position>& positions, int batch_size) {
  const auto evaluator = factory();
  Answers answers;
  for (std::size_t first = 0; first < positions.size(); first += batch_size) {
    Batch batch = batch_of(positions[0].game(), std::span(positions).subspan(first, batch_size));
    evaluator->evaluate(batch);
    for (int row = 0; row < batch_size; ++row) {
      const auto priors = batch.priors(row).first(positions[first + row].legal_squares().size());
      EXPECT_NEAR(std::accumulate(priors.begin(), priors.end(), 0.0), 1, 1e-4);
      answers.priors.insert(answers.priors.end(), priors.begin(), priors.end());
      answers.values.insert(answers.values.end(), batch.values(row).begin(), batch.values(row).end());
    }
  }
  return answers;
}

void expect_close(const std::vector<float>& a, const std::vector<float>& b, double most, double mean) {
  ASSERT_EQ(a.size(), b.size());
  double largest = 0;
  double sum = 0;
  for (std::size_t index = 0; index < a.size(); ++index) {
    largest = std::max<double>(largest, std::abs(a[index] - b[index]));
    sum += std::abs(a[index] - b[index]);
  }
  EXPECT_LE(largest, most);
  EXPECT_LE(sum / static_cast<double>(a.size()), mean);
}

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

TEST(Quantised, AgreesWithLibTorchOnTrainedWeightsOnEveryVectorTarget) {
  for (const Game& game : {Game::othello(4), Game(), Game::reversi(), Game::othello(10), Game::reversi(16)}) {
    const Trained trained(game, kSmallPattern, 60);
    const std::vector<Position> positions = varied_positions(game, 74);
    const Answers exact = answers_of(make_model(trained.weights).exact, positions, 37);
    ASSERT_GT(std::ranges::max(exact.values) - std::ranges::min(exact.values), 0.3F);  // it has opinions
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      SCOPED_TRACE(game.name() + " " + hwy::TargetName(target));
      hwy::SetSupportedTargetsForTest(target);
      const Model model = make_model(trained.weights);
      const Answers fast = answers_of(model.fast, positions, 37);
      expect_close(fast.priors, exact.priors, 0.08, 0.01);
      expect_close(fast.values, exact.values, 0.1, 0.02);
      const Answers alone = answers_of(model.fast, positions, 1);
      EXPECT_EQ(alone.priors, fast.priors);
      EXPECT_EQ(alone.values, fast.values);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

// Every activation at its largest and every weight alike is the most that the 16-bit sums can meet.
TEST(Quantised, NoSumOverflows) {
  const std::vector<Position> positions = varied_positions(Game(), 5);
  for (const float sign : {1.0F, -1.0F}) {
    const auto weights = std::make_shared<Weights>(Weights::initial(Game(), {.hidden = 64}, Random()));
    const auto fill = [&](const char* name, float value) {
      std::ranges::fill(weights->file.tensors.at(name).as(), value);
    };
    fill("embedding", kLargestEmbedding);
    fill("dense0.weight", sign / 1024);
    fill("dense0.bias", 2);
    fill("value.weight", 0.2F / 64);
    const Answers exact = answers_of(make_model(weights).exact, positions, 5);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      SCOPED_TRACE(hwy::TargetName(target));
      hwy::SetSupportedTargetsForTest(target);
      expect_close(answers_of(make_model(weights).fast, positions, 5).values, exact.values, 0.02, 0.02);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(Networks, APositionsOutputsDoNotDependOnItsBatch) {
  for (const auto& [game, options] : {std::pair{Game(), kSmallPattern},
                                      {Game::othello(16), kSmallResnet},
                                      {Game::royal(6), kSmallResnet}}) {
    const Model model = make_model(Trained(game, options, 8).weights);
    const std::vector<Position> positions = varied_positions(game, 12);
    const Answers together = answers_of(model.exact, positions, 12);
    const Answers alone = answers_of(model.exact, positions, 1);
    EXPECT_EQ(alone.values.size(), 12 * Encoding(game).values);
    expect_close(together.priors, alone.priors, 1e-5, 1e-5);
    expect_close(together.values, alone.values, 1e-5, 1e-5);
  }
}

TEST(Networks, BothSeeReversisSupply) {
  const Position position = mcts::position_after({"d4", "e4", "d5", "e5", "f4"}, Game::reversi());
  auto poorer = position.board<Bits64, ReversiBoard<Bits64>>();
  poorer.mover_supply -= 3;
  poorer.opponent_supply += 3;
  for (const ModelOptions& options : {kSmallPattern, kSmallResnet}) {
    const Model model = make_model(Trained(Game::reversi(), options, 8).weights);
    const Answers answers = answers_of(model.exact, {position, position.with_board(poorer, kWhite)}, 1);
    EXPECT_NE(answers.values[0], answers.values[1]) << options.type;
  }
}

TEST(Networks, IllegalSquaresTakeNoProbabilityHoweverHighTheirLogits) {
  auto weights = std::make_shared<Weights>(Weights::initial({}, kSmallPattern, Random(1)));
  const std::span<float> biases = weights->file.tensors.at("policy.bias").as();
  std::ranges::fill(biases, 500.0F);
  for (const Move square : Position().legal_moves()) biases[square] = -500;
  const Model model = make_model(weights);
  for (const EvaluatorFactory& factory : {model.exact, model.fast})
    expect_close(answers_of(factory, {Position()}, 1).priors, std::vector(4, 0.25F), 0.05, 0.05);
}

TEST(Fold, GivesEachConvolutionWhatItsBatchNormWouldMakeOfIt) {
  const Weights weights = *Trained(Game::othello(6), kSmallResnet, 20).weights;
  const TensorFile folded = fold_norms(weights);
  for (const std::string layer : {"stem", "block0.first", "block1.second"}) {
    EXPECT_FALSE(folded.tensors.contains(layer + ".norm.mean"));
    for (int channel = 0; channel < kSmallResnet.channels; ++channel) {
      const auto convolve = [&](const Tensor& kernels) {  // one random patch
        Random random(channel);
        const std::size_t length = kernels.as().size() / kSmallResnet.channels;
        float sum = 0;
        for (const float weight : kernels.as().subspan(channel * length, length))
          sum += weight * random.uniform();
        return sum;
      };
      const auto norm = [&](const char* part) { return weights[layer + ".norm." + part].as()[channel]; };
      ASSERT_NE(norm("mean"), 0);
      const float standard =
          (convolve(weights[layer + ".weight"]) - norm("mean")) / std::sqrt(norm("variance") + 1e-5F);
      EXPECT_NEAR(
          convolve(folded.tensors.at(layer + ".weight")) + folded.tensors.at(layer + ".bias").as()[channel],
          norm("weight") * standard + norm("bias"), 1e-4);
    }
  }
}

TEST(Weights, BringTheirGameBackFromAFile) {
  const testing::TempDir folder;
  for (const Game& game : {Game::reversi(6, false), Game::royal(2, 7, "c3 e3 e5 c5")}) {
    Weights::initial(game, {}, Random()).file.save(folder / "weights.safetensors");
    const Weights loaded = Weights::load(folder / "weights.safetensors");
    EXPECT_EQ(loaded.game.name(), game.name());
    EXPECT_EQ(loaded.options.type, game.players == 2 && game.size == 6 ? "pattern" : "resnet");
  }
  EXPECT_THROW(ModelOptions{.type_given = true}.resolve(Game::royal(3)), InputError);
}

}  // namespace
}  // namespace outflank::model
