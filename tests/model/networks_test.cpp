#include "model/fold.h"
#include "tests/model/support.h"

namespace outflank::model {
namespace {

TEST(Networks, APositionsOutputsDoNotDependOnItsBatch) {
  for (const auto& [game, options] : {std::pair{Game(), kSmallPattern},
                                      {Game::othello(16), kSmallResnet},
                                      {Game::royal(6), kSmallResnet}}) {
    const Model model = make_model(lively_weights(game, options));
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
    const Model model = make_model(lively_weights(Game::reversi(), options));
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
  const Weights weights = *lively_weights(Game::othello(6), kSmallResnet);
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

TEST(Networks, OwnershipIsByEachSquareFromA1) {
  const auto weights = lively_weights(Game(), kSmallPattern);
  const std::vector<float> before = predict_ownership(*weights, Position());
  const Move c2 = parse_move("c2", 8).value();
  weights->file.tensors.at("ownership.bias").as()[c2] += 1;
  std::vector<float> wanted = before;
  wanted.at(10) += 1;
  expect_close(predict_ownership(*weights, Position()), wanted, 1e-6, 1e-6);
  EXPECT_EQ(before.size(), 64);
}

}  // namespace
}  // namespace outflank::model
