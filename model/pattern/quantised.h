#pragma once

// The pattern network in 8-bit arithmetic, which is how searches evaluate it.

#include <cstdint>
#include <vector>

#include "common/aligned.h"
#include "model/evaluator.h"
#include "model/quantised_layer.h"
#include "model/weights.h"

namespace outflank::model {

struct QuantisedNetwork {
  // The weights that differ from one phase of the game to another.
  struct Phase {
    std::vector<TiledLayer> dense;  // their values are in units of kActivationStep
    QuantisedLayer value;           // before its curve
  };

  explicit QuantisedNetwork(const Weights& weights);

  Game game;
  ValueScale scale;
  int embedding_width;
  AlignedVector<std::uint8_t> embedding;  // [row, width]; see quantise_embedding()
  QuantisedLayer policy;                  // a logit for each square
  std::vector<Phase> phases;
  std::vector<int> phase_by_discs;
};

// A position's outputs depend on neither its batch nor the thread.
std::unique_ptr<Evaluator> make_quantised_evaluator(std::shared_ptr<const QuantisedNetwork> network);

}  // namespace outflank::model
