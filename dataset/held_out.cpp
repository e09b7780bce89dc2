#include "dataset/held_out.h"

#include <algorithm>
#include <cmath>

namespace outflank::dataset {
namespace {

// As model/torch/loss.cpp weighs them.
template <class Example>
void add_losses(const Example& example, std::span<const float> priors, std::span<const float> values,
                float steepness, HeldOutLoss& sum) {
  constexpr float kLeastPrior = 1e-9F;
  const double policy_weight = 1.0 * example.weights.policy / model::TargetWeights::kFull;
  const double value_weight = 1.0 * example.weights.value / model::TargetWeights::kFull;
  const float* prior = priors.data();
  for (auto legal = example.planes.legal; legal;)
    sum.policy -=
        policy_weight * example.probability(pop_first(legal)) * std::log(std::max(*prior++, kLeastPrior));
  for (std::size_t seat = 0; seat < values.size(); ++seat) {
    const double error = (values[seat] - example.value[seat]) / steepness;
    if (example.weights.value_is_bound != 0 && error * example.value[seat] > 0) continue;
    sum.value += value_weight * error * error / static_cast<double>(values.size());
  }
}

}  // namespace

HeldOutLoss held_out_loss(const model::Model& model, const model::Examples& examples) {
  const std::unique_ptr<model::Evaluator> evaluator = model.fast();
  model::Batch batch(model.game);
  return std::visit(
      [&](const auto& list) {
        HeldOutLoss sum;
        for (std::size_t first = 0; first < list.size(); first += batch.size()) {
          batch.clear();
          while (batch.size() < model.widest_batch && first + batch.size() < list.size())
            batch.add(list[first + batch.size()].planes);
          evaluator->start(batch);
          evaluator->evaluate(batch);
          for (int row = 0; row < batch.size(); ++row)
            add_losses(list[first + row], batch.priors(row), batch.values(row), model.scale.steepness(), sum);
        }
        const auto count = static_cast<double>(list.size());
        return HeldOutLoss{sum.policy / count, sum.value / count};
      },
      examples);
}

}  // namespace outflank::dataset
