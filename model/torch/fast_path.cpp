#include "model/torch/fast_path.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "model/torch/backend.h"
#include "model/torch/learner.h"
#include "model/torch/random_positions.h"

namespace outflank::model {
namespace {

// Two batches, since the first is run directly and the second is a graph's replay. The priors are turned back
// into logits, which shows a fault even in an untrained network, whose priors are all but even.
std::vector<float> try_inference(const Device& device, const std::shared_ptr<const Weights>& weights,
                                 int rows) {
  const std::unique_ptr<Evaluator> evaluator = make_model(weights, device).fast();
  std::vector<float> numbers;
  for (const int seed : {1, 2}) {
    const std::vector<Position> positions = random_positions(weights->game, rows, Random(seed));
    Batch batch = batch_of(weights->game, positions);
    evaluator->evaluate(batch);
    for (int row = 0; row < rows; ++row) {
      const std::span<const float> priors = batch.priors(row).first(positions[row].legal_squares().size());
      for (const float prior : priors)
        numbers.push_back(std::log(std::max(prior * static_cast<float>(priors.size()), 1e-6F)));
      for (const float value : batch.values(row)) numbers.push_back(value);
    }
  }
  return numbers;
}

// An easy lesson: the first move is best, and every seat does well.
Examples trial_examples(const Game& game, int rows, Random random) {
  return with_rules(game, [&]<class Rules>(const Rules& rules) {
    std::vector<Example<Rules>> examples;
    for (const Position& position : random_positions(game, rows, random)) {
      Example<Rules> example{rules.input(rules.state(position))};
      auto legal = example.planes.legal;
      example.set_probability(pop_first(legal), 1);
      example.value.fill(0.25F);
      examples.push_back(example);
    }
    return Examples(std::move(examples));
  });
}

// The value loss of a new network of the same shape, which falls quickly if gradients and updates are right.
std::vector<float> try_learning(const Device& device, const Weights& like, int rows) {
  constexpr int kSteps = 6;
  Weights weights = Weights::initial(like.game, like.options, Random());
  TensorFile state;
  ThreadPool pool(1);
  Learner learner(weights, state, {.batch_size = rows, .rate = 0.002F}, pool, Ranks::alone(), device);
  std::vector<float> losses(kSteps);
  for (int step = 0; step < kSteps; ++step) {
    const auto sampler = [&](int /*part*/, int count, Examples& examples) {
      examples = trial_examples(like.game, count, Random(step));
    };
    losses[step] = static_cast<float>(learner.step(sampler, step, 1).value);
  }
  return losses;
}

}  // namespace

std::string fault_of_fast_path(Device device, const Trial& trial) {
  constexpr double kTolerance = 0.1;  // far above 16-bit rounding, and far below a wrong computation
  device.plain = true;
  const std::vector<float> plain = trial(device);
  device.plain = false;
  std::vector<float> fast;
  try {
    fast = trial(device);
  } catch (const std::exception& error) {
    const std::string cause = error.what();  // LibTorch appends its stack
    return "fails (" + cause.substr(0, cause.find('\n')) + ")";
  }
  double squared_error = 0;
  double squares = 1e-12;
  for (std::size_t index = 0; index < plain.size(); ++index) {
    squared_error += std::pow(fast[index] - plain[index], 2);
    squares += std::pow(plain[index], 2);
  }
  const double error = std::sqrt(squared_error / squares);
  if (!std::isfinite(error)) return "gives numbers that are not finite";
  return error <= kTolerance ? "" : fmt::format("differs from the plain one by {:.0f}%", 100 * error);
}

Device check_fast_path(const Device& device, const std::shared_ptr<const Weights>& weights,
                       int inference_rows, int learner_rows) {
  if (device.is_cpu()) return device;
  constexpr int kMostLearnerRows = 1024;  // float32 takes twice the memory, which a full batch may not leave
  const auto agrees = [&](const char* work, const Trial& trial) {
    const std::string fault = fault_of_fast_path(device, trial);
    if (!fault.empty()) {
      fmt::print(stderr,
                 "In {}, the fast path on {} {}. The run goes on with the plain path, which is slower\n",
                 work, device.name(), fault);
    }
    return fault.empty();
  };
  const Trial inference = [&](const Device& path) { return try_inference(path, weights, inference_rows); };
  const Trial learning = [&](const Device& path) {
    return try_learning(path, *weights, std::min(learner_rows, kMostLearnerRows));
  };
  Device checked = device;
  checked.plain = !agrees("inference", inference) || !agrees("learning", learning);
  return checked;
}

}  // namespace outflank::model
