#include "model/torch/optimizer.h"

#include <algorithm>
#include <cmath>

namespace outflank {
namespace {

constexpr double kMomentum = 0.9;

// Newton-Schulz iterations, X <- aX + (bG + cGG)X with G = XX', on the side where G is smaller.
at::Tensor orthogonalised(const at::Tensor& matrix) {
  constexpr int kIterations = 4;
  if (matrix.size(0) > matrix.size(1)) return orthogonalised(matrix.t()).t();
  at::Tensor x = matrix / (matrix.norm() + 1e-12);
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    const at::Tensor gram = x.mm(x.t());
    x = at::addmm(x, at::addmm(gram, gram, gram, -4.7750, 2.0315), x, 3.4445);
  }
  return x;
}

}  // namespace

void adamw_step(const at::Tensor& weight, const at::Tensor& gradient, const at::Tensor& momentum,
                const at::Tensor& second_moment, long step, float rate, float decay) {
  constexpr double kSecondDecay = 0.99;
  momentum.lerp_(gradient, 1 - kMomentum);
  second_moment.lerp_(gradient * gradient, 1 - kSecondDecay);
  const double unbiased =
      std::sqrt(1 - std::pow(kSecondDecay, step + 1)) / (1 - std::pow(kMomentum, step + 1));
  weight.mul_(1 - rate * decay).addcdiv_(momentum, second_moment.sqrt().add_(1e-9), -rate * unbiased);
}

void muon_step(const at::Tensor& weight, const at::Tensor& gradient, const at::Tensor& momentum, float rate,
               float decay) {
  momentum.lerp_(gradient, 1 - kMomentum);
  const at::Tensor direction = orthogonalised(gradient.lerp(momentum, kMomentum).flatten(1));  // Nesterov's
  const double scale = 0.2 * std::sqrt(std::max(direction.size(0), direction.size(1)));
  weight.mul_(1 - rate * decay).add_(direction.reshape(weight.sizes()), -rate * scale);
}

}  // namespace outflank
