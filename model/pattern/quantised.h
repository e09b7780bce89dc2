#pragma once

// The pattern network in 8-bit arithmetic, which is how searches evaluate it.

#include <cstdint>
#include <vector>

#include "common/aligned.h"
#include "model/evaluator.h"
#include "model/weights.h"

namespace outflank::model {

// Activations are bytes from 0 to 127, and an output is its scale times their weighted sum, plus its bias.
struct QuantisedLayer {
  int inputs = 0;
  int outputs = 0;
  AlignedVector<std::int8_t> weights;  // [output, input]
  AlignedVector<float> scales;
  AlignedVector<float> biases;
};

// A layer whose outputs are all wanted, laid out for multiplying whole batches.
//
// x86 without VNNI multiplies bytes into 16-bit sums, and widening those costs as much again. So weights are
// kept small enough that 16 bits hold a block's products from either half of its groups, whatever the
// activations. Every instruction set then gives the same integers.
struct TiledLayer {
  static constexpr int kGroup = 4;   // inputs that one instruction multiplies in each 32-bit lane
  static constexpr int kBlock = 32;  // inputs between widenings
  static constexpr int kPanel = 16;  // outputs whose weights lie together

  int inputs = 0;
  int outputs = 0;
  AlignedVector<std::int8_t> weights;  // see place_of()
  AlignedVector<float> scales;
  AlignedVector<float> biases;

  [[nodiscard]] int place_of(int output, int input) const {
    return (output / kPanel * inputs + input / kGroup * kGroup) * kPanel + output % kPanel * kGroup +
           input % kGroup;
  }
};

struct QuantisedNetwork {
  explicit QuantisedNetwork(const Weights& weights);

  Game game;
  int embedding_width;
  AlignedVector<std::uint8_t> embedding;  // [row, width]; see quantise_embedding()
  std::vector<TiledLayer> dense;          // their values are in units of kActivationStep
  QuantisedLayer policy;                  // a logit for each square
  QuantisedLayer value;                   // before its tanh
};

// A position's outputs depend on neither its batch nor the thread.
std::unique_ptr<Evaluator> make_quantised_evaluator(std::shared_ptr<const QuantisedNetwork> network);

}  // namespace outflank::model
