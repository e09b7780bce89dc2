#include "model/resnet/quantised_tower.h"

#include "model/architecture.h"
#include "model/fold.h"
#include "model/round_up.h"

namespace outflank::model {

// The matrix's inputs are each group of channels at each of the kernel's taps. What pads it has no weight.
QuantisedConvolution::QuantisedConvolution(const Tensor& kernels, std::span<const float> biases,
                                           int board_size)
    : size(board_size),
      inputs(static_cast<int>(kernels.shape[1])),
      outputs(static_cast<int>(kernels.shape[0])),
      stride(round_up(inputs, FloatNetwork::kSlack)) {
  constexpr int kTaps = 9;
  constexpr int kGroup = TiledLayer::kGroup;
  const auto place_in_grid = [&](int row, int column) { return (row * (size + 2) + column) * stride; };
  const int columns = round_up(kTaps * round_up(inputs, kGroup), TiledLayer::kBlock);
  const int rows = round_up(outputs, TiledLayer::kPanel);

  std::vector<float> matrix(rows * columns);
  offsets.resize(columns / kGroup);
  for (int input = 0; input < inputs; ++input) {
    for (int tap = 0; tap < kTaps; ++tap) {
      const int group = input / kGroup * kTaps + tap;
      offsets[group] = place_in_grid(tap / 3, tap % 3) + input / kGroup * kGroup;
      for (int output = 0; output < outputs; ++output)
        matrix[output * columns + group * kGroup + input % kGroup] =
            kernels.as()[(output * inputs + input) * kTaps + tap];
    }
  }
  std::vector<float> padded_biases(biases.begin(), biases.end());
  padded_biases.resize(rows);
  layer = quantise_tiled_layer(matrix, padded_biases, 1, 1);

  weight_sums.resize(rows);
  for (int output = 0; output < rows; ++output) {
    for (int column = 0; column < columns; ++column)
      weight_sums[output] += layer.weights[layer.place_of(output, column)];
  }
  for (int square = 0; square < size * size; ++square)
    corners.push_back(place_in_grid(square / size, square % size));
  corners.resize(round_up(size * size, kMostTileSquares));
}

QuantisedTower quantise_tower(const Weights& weights) {
  const Network network = describe_network(weights.game, weights.options);
  const TensorFile folded = fold_norms(weights);
  QuantisedTower tower;
  for (Network::Value number = 0; number < std::ssize(network.nodes()); ++number) {
    const Network::Node& node = network.nodes()[number];
    if (node.op != Network::Op::kConvolution) continue;
    tower.try_emplace(number, folded.tensors.at(node.layer + ".weight"),
                      folded.tensors.at(node.layer + ".bias").as(), weights.game.size);
  }
  return tower;
}

}  // namespace outflank::model
