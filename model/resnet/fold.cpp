#include "model/resnet/fold.h"

#include <cmath>

namespace outflank::model {

TensorFile fold_norms(const Weights& weights) {
  constexpr std::string_view kMarker = ".norm.mean";
  TensorFile folded = weights.file;
  for (const auto& [name, mean] : weights.file.tensors) {
    if (!name.ends_with(kMarker)) continue;
    const std::string layer = name.substr(0, name.size() - kMarker.size());
    const std::span<float> kernel = folded.tensors.at(layer + ".weight").as();
    const std::span<float> bias = (folded.tensors[layer + ".bias"] = weights[layer + ".norm.bias"]).as();
    const std::size_t per_channel = kernel.size() / bias.size();
    for (std::size_t channel = 0; channel < bias.size(); ++channel) {
      const float scale = weights[layer + ".norm.weight"].as()[channel] /
                          std::sqrt(weights[layer + ".norm.variance"].as()[channel] + kNormEpsilon);
      bias[channel] -= scale * mean.as()[channel];
      for (float& weight : kernel.subspan(channel * per_channel, per_channel)) weight *= scale;
    }
  }
  std::erase_if(folded.tensors,
                [](const auto& entry) { return entry.first.find(".norm.") != std::string::npos; });
  return folded;
}

}  // namespace outflank::model
