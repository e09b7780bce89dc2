#include "model/quantised.h"

#include <algorithm>
#include <cmath>

#include "model/embedding_kernels.h"
#include "model/patterns.h"

namespace outflank {
namespace {

// The named layers share their input, and become one. Each output gets the scale that suits its own weights.
QuantisedLayer quantise_layers(const Weights& weights, const std::vector<std::string>& names,
                               float output_step) {
  constexpr int kGroup = QuantisedLayer::kGroup;
  QuantisedLayer layer{.inputs = static_cast<int>(weights[names[0] + ".weight"].shape[1])};
  for (const std::string& name : names) layer.outputs += static_cast<int>(weights[name + ".bias"].shape[0]);
  layer.outputs += -layer.outputs & (QuantisedLayer::kPadding - 1);
  layer.weights.resize(layer.inputs * layer.outputs);
  layer.scales.resize(layer.outputs);
  layer.biases.resize(layer.outputs);

  int output = 0;
  for (const std::string& name : names) {
    const std::span<const float> biases = weights[name + ".bias"].as();
    for (std::size_t own = 0; own < biases.size(); ++own, ++output) {
      const auto row = weights[name + ".weight"].as().subspan(own * layer.inputs, layer.inputs);
      float step = 1e-12F;
      for (const float weight : row) step = std::max(step, std::abs(weight) / 127);
      for (int input = 0; input < layer.inputs; ++input) {
        layer.weights[(input / kGroup * layer.outputs + output) * kGroup + input % kGroup] =
            static_cast<std::int8_t>(std::lrint(row[input] / step));
      }
      layer.scales[output] = step * kActivationStep / output_step;
      layer.biases[output] = biases[own] / output_step;
    }
  }
  return layer;
}

}  // namespace

QuantisedNetwork::QuantisedNetwork(const Weights& weights)
    : game(weights.game),
      embedding_width(weights.options.embedding),
      embedding(weights["embedding"].as().size()),
      heads(quantise_layers(weights, {"policy", "value"}, 1)) {
  quantise_embedding(weights["embedding"].as(), embedding);
  for (int layer = 0; layer < weights.options.layers; ++layer) {
    dense.push_back(quantise_layers(weights, {"dense" + std::to_string(layer)}, kActivationStep));
  }
}

}  // namespace outflank
