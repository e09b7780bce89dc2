#include "model/fold.h"

#include <cmath>

#include "model/architecture.h"

namespace outflank::model {

TensorFile fold_norms(const Weights& weights) {
  const Network network = describe_network(weights.game, weights.options);
  TensorFile folded;
  for (const Network::Node& node : network.nodes()) {
    const bool normed = node.op == Network::Op::kConvolution;
    if (!normed && node.op != Network::Op::kLinear) continue;
    const auto part = [&](const char* suffix) -> const Tensor& { return weights[node.layer + suffix]; };
    const std::span<float> kernel = (folded.tensors[node.layer + ".weight"] = part(".weight")).as();
    const std::span<float> bias =
        (folded.tensors[node.layer + ".bias"] = part(normed ? ".norm.bias" : ".bias")).as();
    if (!normed) continue;
    const std::span<const float> gain = part(".norm.weight").as();
    const std::span<const float> mean = part(".norm.mean").as();
    const std::span<const float> variance = part(".norm.variance").as();
    const std::size_t per_channel = kernel.size() / bias.size();
    for (std::size_t channel = 0; channel < bias.size(); ++channel) {
      const float scale = gain[channel] / std::sqrt(variance[channel] + kNormEpsilon);
      bias[channel] -= scale * mean[channel];
      for (float& weight : kernel.subspan(channel * per_channel, per_channel)) weight *= scale;
    }
  }
  return folded;
}

}  // namespace outflank::model
