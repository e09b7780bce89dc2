#include "model/quantised_layer.h"

#include <algorithm>
#include <array>
#include <cmath>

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

QuantisedLayer quantise_with(float (*step_for)(std::span<const float>), std::span<const float> matrix,
                             std::span<const float> biases, float input_step, float output_step) {
  QuantisedLayer layer{static_cast<int>(matrix.size() / biases.size()), static_cast<int>(biases.size())};
  for (int output = 0; output < layer.outputs; ++output) {
    const auto row = matrix.subspan(output * layer.inputs, layer.inputs);
    const float step = step_for(row);
    for (const float weight : row)
      layer.weights.push_back(static_cast<std::int8_t>(std::lrint(weight / step)));
    layer.scales.push_back(step * input_step / output_step);
    layer.biases.push_back(biases[output] / output_step);
    constexpr float kLimit = 1 << 30;
    layer.integer_biases.push_back(
        std::lrint(std::clamp(layer.biases.back() / layer.scales.back(), -kLimit, kLimit)));
  }
  return layer;
}

}  // namespace

QuantisedLayer quantise_layer(std::span<const float> matrix, std::span<const float> biases, float input_step,
                              float output_step) {
  return quantise_with(step_for_bytes, matrix, biases, input_step, output_step);
}

TiledLayer quantise_tiled_layer(std::span<const float> matrix, std::span<const float> biases,
                                float input_step, float output_step) {
  const QuantisedLayer plain = quantise_with(step_for_tiles, matrix, biases, input_step, output_step);
  TiledLayer layer{plain};
  for (int output = 0; output < layer.outputs; ++output) {
    for (int input = 0; input < layer.inputs; ++input)
      layer.weights[layer.place_of(output, input)] = plain.weights[output * layer.inputs + input];
  }
  return layer;
}

}  // namespace outflank::model
