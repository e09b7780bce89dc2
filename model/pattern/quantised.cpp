#include "model/pattern/quantised.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "model/pattern/embedding_kernels.h"
#include "model/pattern/patterns.h"

namespace outflank::model {
namespace {

constexpr float kLargestByte = 127;

// The finest step that keeps one output's weights within a byte.
float step_for_bytes(std::span<const float> row) {
  float step = 1e-12F;
  for (const float weight : row) step = std::max(step, std::abs(weight) / kLargestByte);
  return step;
}

// And their sums within 16 bits too; see TiledLayer.
float step_for_tiles(std::span<const float> row) {
  constexpr int kTerms = TiledLayer::kBlock / 2;
  constexpr float kLargestSum = INT16_MAX / kLargestByte - 0.5F * kTerms;  // rounding may add the halves
  float step = step_for_bytes(row);
  for (std::size_t first = 0; first < row.size(); first += TiledLayer::kBlock) {
    std::array<float, 4> sums{};  // for each half of a group, the positive weights and the negative
    for (int input = 0; input < TiledLayer::kBlock; ++input) {
      sums[input & 2] += std::max(row[first + input], 0.0F);
      sums[(input & 2) + 1] -= std::min(row[first + input], 0.0F);
    }
    step = std::max(step, std::ranges::max(sums) / kLargestSum);
  }
  return step;
}

// Each output gets the scale that suits its own weights.
QuantisedLayer quantise(const Weights& weights, const std::string& name,
                        float (*step_for)(std::span<const float>), float output_step) {
  const Tensor& matrix = weights[name + ".weight"];
  const std::span<const float> biases = weights[name + ".bias"].as();
  QuantisedLayer layer{static_cast<int>(matrix.shape[1]), static_cast<int>(biases.size())};
  for (int output = 0; output < layer.outputs; ++output) {
    const auto row = matrix.as().subspan(output * layer.inputs, layer.inputs);
    const float step = step_for(row);
    for (const float weight : row)
      layer.weights.push_back(static_cast<std::int8_t>(std::lrint(weight / step)));
    layer.scales.push_back(step * kActivationStep / output_step);
    layer.biases.push_back(biases[output] / output_step);
  }
  return layer;
}

TiledLayer tiled(const QuantisedLayer& plain) {
  TiledLayer layer{plain.inputs, plain.outputs, plain.weights, plain.scales, plain.biases};
  for (int output = 0; output < layer.outputs; ++output) {
    for (int input = 0; input < layer.inputs; ++input)
      layer.weights[layer.place_of(output, input)] = plain.weights[output * layer.inputs + input];
  }
  return layer;
}

}  // namespace

QuantisedNetwork::QuantisedNetwork(const Weights& weights)
    : game(weights.game),
      embedding_width(weights.options.embedding),
      embedding(weights["embedding"].as().size()),
      policy(quantise(weights, "policy", step_for_bytes, 1)),
      value(quantise(weights, "value", step_for_bytes, 1)) {
  quantise_embedding(weights["embedding"].as(), embedding);
  for (int layer = 0; layer < weights.options.layers; ++layer) {
    dense.push_back(
        tiled(quantise(weights, "dense" + std::to_string(layer), step_for_tiles, kActivationStep)));
  }
}

}  // namespace outflank::model
