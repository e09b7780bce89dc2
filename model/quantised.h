#pragma once

// The pattern network in 8-bit arithmetic, which is how searches evaluate it.

#include <cstdint>
#include <vector>

#include "common/aligned.h"
#include "mcts/evaluator.h"
#include "model/weights.h"

namespace outflank {

struct QuantisedLayer {
  static constexpr int kGroup = 4;     // inputs that one instruction multiplies and sums in each lane
  static constexpr int kPadding = 16;  // outputs come in whole vectors

  int inputs = 0;
  int outputs = 0;
  AlignedVector<std::int8_t> weights;  // [input / kGroup, output, input % kGroup]
  AlignedVector<float> scales;         // from each output's integer sum to its value
  AlignedVector<float> biases;
};

struct QuantisedNetwork {
  explicit QuantisedNetwork(const Weights& weights);

  Game game;
  int embedding_width;
  AlignedVector<std::int8_t> embedding;  // [row, width], in units of kEmbeddingStep
  std::vector<QuantisedLayer> dense;     // their values are in units of kActivationStep
  QuantisedLayer heads;                  // a logit for each square, then the value before its tanh
};

// A position's outputs depend on neither its batch nor the thread.
std::unique_ptr<Evaluator> make_quantised_evaluator(std::shared_ptr<const QuantisedNetwork> network);

}  // namespace outflank
