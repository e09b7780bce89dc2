#include "model/torch/optimizer.h"

#include <ATen/core/grad_mode.h>

#include <algorithm>
#include <cmath>

namespace outflank::model {
namespace {

constexpr double kMomentum = 0.9;
constexpr double kSecondDecay = 0.99;

// Newton-Schulz iterations, X <- aX + (bG + cGG)X with G = XX', on the side where G is smaller. Their cost
// grows with the cube of that side, so a large matrix is taken in bands, which learns as well.
at::Tensor orthogonalised(const at::Tensor& matrix) {
  constexpr int kIterations = 4;
  constexpr int kBand = 128;
  if (matrix.size(0) > matrix.size(1)) return orthogonalised(matrix.t()).t();
  if (matrix.size(0) > kBand) {
    std::vector<at::Tensor> bands = matrix.split(kBand);
    for (at::Tensor& band : bands) band = orthogonalised(band);
    return at::cat(bands);
  }
  at::Tensor x = matrix / (matrix.norm() + 1e-12);
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    const at::Tensor gram = x.mm(x.t());
    x = at::addmm(x, at::addmm(gram, gram, gram, -4.7750, 2.0315), x, 3.4445);
  }
  return x;
}

// Muon (Jordan et al., 2024): momentum, with its singular values pulled to about 1, so that no direction of a
// layer is starved by a few large ones. The step is scaled to about the size of AdamW's, so one rate serves
// both.
at::Tensor muon_direction(const at::Tensor& nesterov) {
  const at::Tensor direction = orthogonalised(nesterov.flatten(1));
  return direction.reshape(nesterov.sizes()) *
         (0.2 * std::sqrt(std::max(direction.size(0), direction.size(1))));
}

// Adam (Kingma and Ba, 2015). With the decay in Optimizer::update() it is AdamW (Loshchilov and Hutter,
// 2019).
at::Tensor adam_direction(const at::Tensor& gradient, const at::Tensor& momentum,
                          const at::Tensor& second_moment) {
  second_moment.mul_(kSecondDecay).addcmul_(gradient, gradient, 1 - kSecondDecay);
  return momentum / second_moment.sqrt().add_(1e-9);
}

}  // namespace

Optimizer::Optimizer(const Weights& weights, const TorchTensors& tensors, const TorchTensors& state,
                     LearnerOptions options)
    : options_(std::move(options)) {
  std::vector<Parameter> parameters = describe_network(weights.game, weights.options).parameters();
  // The slowest updates go first, so that threads which share them end together.
  std::ranges::stable_sort(parameters, std::ranges::greater(),
                           [&](const Parameter& parameter) { return tensors.at(parameter.name).numel(); });
  for (const Parameter& parameter : parameters) {
    if (parameter.kind == Parameter::Kind::kEmbedding || parameter.kind == Parameter::Kind::kStatistic)
      continue;
    slots_.push_back({parameter.name, slots_.empty() ? 0 : size(), state.at(parameter.name + ".momentum"),
                      state.at(parameter.name + ".second_moment"), parameter.kind == Parameter::Kind::kHidden,
                      parameter.phases});
    trained_.push_back(tensors.at(parameter.name).set_requires_grad(true));
  }
}

std::map<std::string, std::span<float>> Optimizer::split(float* gradients) const {
  std::map<std::string, std::span<float>> parts;
  for (const Slot& slot : slots_)
    parts[slot.name] = {gradients + slot.first, static_cast<std::size_t>(slot.momentum.numel())};
  return parts;
}

at::Tensor Optimizer::rates(long step, float rate_factor) const {
  const double correction =
      std::sqrt(1 - std::pow(kSecondDecay, step + 1)) / (1 - std::pow(kMomentum, step + 1));
  const auto corrected = static_cast<float>(rate_factor * correction);
  return at::tensor(
      {rate_factor * options_.rate, corrected * options_.rate, corrected * options_.phase_rate});
}

void Optimizer::update(int index, const at::Tensor& gradients, const at::Tensor& rates) const {
  const at::NoGradGuard no_grad;
  const at::Tensor& weight = trained_[index];
  const auto& [name, first, momentum, second_moment, hidden, phases] = slots_[index];
  const at::Tensor gradient = gradients.narrow(0, first, weight.numel()).view(weight.sizes());
  if (hidden) weight.addcmul_(weight, rates[0], -options_.weight_decay);
  momentum.lerp_(gradient, 1 - kMomentum);
  if (!hidden || options_.optimizer != "muon") {
    weight.addcmul_(adam_direction(gradient, momentum, second_moment), rates[1], -1);
  } else if (phases == 1) {
    weight.addcmul_(muon_direction(gradient.lerp(momentum, kMomentum)), rates[0], -1);
  } else {
    // One phase has too few examples to learn a layer from. So all take the same step, from their summed
    // gradient, and each also takes a smaller one of its own.
    const auto by_phase = [&](const at::Tensor& all) { return all.view({phases, -1, all.size(1)}); };
    const at::Tensor common = by_phase(gradient.lerp(momentum, kMomentum)).sum(0);
    by_phase(weight).addcmul_(muon_direction(common), rates[0], -1);
    weight.addcmul_(adam_direction(gradient, momentum, second_moment), rates[2], -1);
  }
}

}  // namespace outflank::model
