// The hand-written gradient of the pattern network, against LibTorch's autograd.

#include "model/pattern/learning/pattern_gradient.h"

#include <hwy/targets.h>

#include "model/torch/loss.h"
#include "tests/model/support.h"

namespace outflank::model {
namespace {

constexpr int kExamples = 75;

// Random targets. `weights` gives each example's.
Examples random_examples(const Game& game, const std::function<TargetWeights(Random&)>& weights) {
  return with_rules(game, [&]<class Rules>(const Rules& rules) {
    Random random(4);
    std::vector<Example<Rules>> examples;
    for (const Position& position : varied_positions(game, kExamples)) {
      const auto state = rules.state(position);
      Example<Rules> example{
          rules.input(state), {state.discs(kWhite), state.discs(kBlack)}, {random.uniform() - 0.5F}};
      for (auto legal = state.legal; legal;) example.set_probability(pop_first(legal), random.uniform() / 8);
      example.weights = weights(random);
      examples.push_back(example);
    }
    return Examples(std::move(examples));
  });
}

TargetWeights mixed_weights(Random& random) {
  const auto any = [&] { return static_cast<std::uint16_t>(random.below(3) * TargetWeights::kFull / 2); };
  return {any(), any(), any(), static_cast<std::uint16_t>(random.below(2))};
}

struct Gradients {
  TorchTensors tensors;  // with "embedding" for that of the sums
  std::vector<float> losses;
};

Gradients by_autograd(const Weights& weights, const Examples& examples, const LearnerOptions& options) {
  TorchTensors tensors = views_of(weights.file);
  for (auto& [name, tensor] : tensors) tensor.set_requires_grad(name != "embedding");
  TorchNetwork network(weights, tensors);
  const Encoding encoding(weights.game);
  const Targets targets = empty_targets(encoding, kExamples, at::kFloat);
  Batch batch(encoding);
  fill_targets(targets, examples, encoding, batch);
  const Outputs outputs = network.forward(network.encode(batch), Mode::kTraining);
  const Loss loss = compute_loss(outputs, targets, options, weights.scale());
  loss.total.backward();
  Gradients found{{}, {loss.terms.data_ptr<float>(), loss.terms.data_ptr<float>() + Loss::kTerms}};
  for (const auto& [name, tensor] : tensors)
    found.tensors[name] = (name == "embedding" ? outputs.embedded : tensor).grad();
  return found;
}

Gradients by_hand(const Weights& weights, const Examples& examples, const LearnerOptions& options) {
  const Network network = describe_network(weights.game, weights.options);
  std::vector<std::int32_t> rows(kExamples * kSymmetries * network.features()->fields.size());
  Gradients found;
  PatternGradient::Output output{.rows = rows};
  for (const auto& [name, tensor] : weights.file.tensors) {
    const bool is_table = name == "embedding";
    const at::Tensor zeros = found.tensors[name] =
        is_table ? at::zeros({kExamples, network.size(0)}) : at::zeros(tensor.shape);
    (is_table ? output.sums : output.dense[name]) = std::span(zeros.data_ptr<float>(), zeros.numel());
  }
  const Losses losses = PatternGradient::create(weights, options)->differentiate(examples, output);
  for (const double loss : {losses.policy, losses.value, losses.ownership})
    found.losses.push_back(static_cast<float>(loss));
  return found;
}

float largest_of(const at::Tensor& tensor) { return tensor.abs().max().item<float>(); }

TEST(PatternGradient, IsAutogradsOnEveryInstructionSet) {
  prepare_thread_for_torch();
  const LearnerOptions options = {
      .batch_size = 100, .value_weight = 3, .close_focus = 2, .ownership_weight = 0.5F};
  for (const auto& [game, network] : {std::pair{Game(), ModelOptions()},
                                      {Game(), ModelOptions::unless_named()},
                                      {Game::reversi(6), kSmallPattern},
                                      {Game::othello(10), {.embedding = 64, .phases = 5}}}) {
    const auto weights = lively_weights(game, network);
    Examples examples = random_examples(game, mixed_weights);
    if (game.size == 8) sort_by_discs(examples);
    const Gradients wanted = by_autograd(*weights, examples, options);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      SCOPED_TRACE(game.name() + " " + hwy::TargetName(target));
      hwy::SetSupportedTargetsForTest(target);
      const Gradients found = by_hand(*weights, examples, options);
      hwy::SetSupportedTargetsForTest(0);
      expect_close(found.losses, wanted.losses, 1e-4, 1e-4);
      for (const auto& [name, gradient] : wanted.tensors) {
        ASSERT_GT(largest_of(gradient), 0) << name;
        EXPECT_LE(largest_of(found.tensors.at(name) - gradient), 1e-4 * largest_of(gradient)) << name;
      }
    }
  }
}

TEST(PatternGradient, ATargetWithoutWeightHasNone) {
  const auto weights = lively_weights({}, {});
  for (const auto& [head, weight] : {std::pair("policy", &TargetWeights::policy),
                                     {"value", &TargetWeights::value},
                                     {"ownership", &TargetWeights::ownership}}) {
    const Examples examples = random_examples({}, [&, masked = weight](Random&) {
      TargetWeights own;
      own.*masked = 0;
      return own;
    });
    for (const auto differentiate : {by_autograd, by_hand}) {
      const Gradients found = differentiate(*weights, examples, {});
      for (const std::string other : {"policy", "value", "ownership"})
        EXPECT_EQ(largest_of(found.tensors.at(other + ".weight")) == 0, other == head)
            << head << " " << other;
    }
  }
}

TEST(PatternGradient, ABareWinPullsOnlyAnEstimateThatDoubtsIt) {
  Examples examples = random_examples({}, [](Random&) { return TargetWeights{.value_is_bound = 1}; });
  for (auto& example : std::get<0>(examples)) example.value = {1.0F / 64};
  Weights weights = Weights::initial({}, {.phases = 1}, Random());
  for (const float lead : {1.0F, -1.0F}) {
    weights.file.tensors.at("value.bias").as()[0] = lead;
    const float gradient = by_hand(weights, examples, {}).tensors.at("value.bias").item<float>();
    EXPECT_TRUE(lead > 0 ? gradient == 0 : gradient < 0) << lead << ": " << gradient;
  }
}

}  // namespace
}  // namespace outflank::model
