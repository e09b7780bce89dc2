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
void muon_step(const at::Tensor& weight, const at::Tensor& gradient, const at::Tensor& momentum,
               const at::Tensor& rate) {
  momentum.lerp_(gradient, 1 - kMomentum);
  const at::Tensor direction = orthogonalised(gradient.lerp(momentum, kMomentum).flatten(1));  // Nesterov's
  const double scale = 0.2 * std::sqrt(std::max(direction.size(0), direction.size(1)));
  weight.addcmul_(direction.reshape(weight.sizes()), rate, -scale);
}

// Adam (Kingma and Ba, 2015). With the decay in Optimizer::update() it is AdamW (Loshchilov and Hutter,
// 2019).
void adam_step(const at::Tensor& weight, const at::Tensor& gradient, const at::Tensor& momentum,
               const at::Tensor& second_moment, const at::Tensor& corrected_rate) {
  momentum.lerp_(gradient, 1 - kMomentum);
  second_moment.lerp_(gradient * gradient, 1 - kSecondDecay);
  weight.addcmul_(momentum / second_moment.sqrt().add_(1e-9), corrected_rate, -1);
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
    slots_.push_back({slots_.empty() ? 0 : size(), state.at(parameter.name + ".momentum"),
                      state.at(parameter.name + ".second_moment"),
                      parameter.kind == Parameter::Kind::kHidden});
    trained_.push_back(tensors.at(parameter.name).set_requires_grad(true));
  }
}

at::Tensor Optimizer::rates(long step, float rate_factor) const {
  const double correction =
      std::sqrt(1 - std::pow(kSecondDecay, step + 1)) / (1 - std::pow(kMomentum, step + 1));
  const float rate = rate_factor * options_.rate;
  return at::tensor({rate, static_cast<float>(rate * correction)});
}

void Optimizer::update(int index, const at::Tensor& gradients, const at::Tensor& rates) const {
  const at::NoGradGuard no_grad;
  const at::Tensor& weight = trained_[index];
  const auto& [first, momentum, second_moment, hidden] = slots_[index];
  const at::Tensor gradient = gradients.narrow(0, first, weight.numel()).view(weight.sizes());
  if (hidden) weight.addcmul_(weight, rates[0], -options_.weight_decay);
  if (hidden && options_.optimizer == "muon") {
    muon_step(weight, gradient, momentum, rates[0]);
  } else {
    adam_step(weight, gradient, momentum, second_moment, rates[1]);
  }
}

}  // namespace outflank::model
