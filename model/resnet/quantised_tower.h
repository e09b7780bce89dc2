#pragma once

// A resnet's convolutions in 8-bit arithmetic, which is how searches on a CPU evaluate them. The rest of the
// network, and the sums along its skip connections, stay in float32.
//
// It is dynamic quantisation: each position's activations get a scale and a zero point of their own at each
// layer. So it needs no calibration, and a position's outputs do not depend on its batch.

#include <cstdint>
#include <map>
#include <vector>

#include "model/float_network.h"
#include "model/quantised_layer.h"

namespace outflank::model {

// A 3x3 convolution as a matrix product over a grid of bytes: [size + 2, size + 2, stride], which is the
// board's activations inside a border of zeros.
struct QuantisedConvolution {
  static constexpr int kMostTileSquares = 8;

  // `kernels` is [output, input, 3, 3], with any batch norm folded in.
  QuantisedConvolution(const Tensor& kernels, std::span<const float> biases, int board_size);

  int size;
  int inputs;  // channels, before any padding
  int outputs;
  int stride;
  TiledLayer layer;
  AlignedVector<float> weight_sums;   // for each output, to take the zero point out again
  std::vector<std::int32_t> offsets;  // of each group of the layer's inputs, from its patch's corner
  std::vector<std::int32_t> corners;  // of each square's patch in the grid, padded to whole tiles
};

// By their nodes in the network.
using QuantisedTower = std::map<Network::Value, QuantisedConvolution>;

QuantisedTower quantise_tower(const Weights& weights);

// For one thread's FloatNetwork.
FloatNetwork::Convolver make_convolver(std::shared_ptr<const QuantisedTower> tower);

}  // namespace outflank::model
