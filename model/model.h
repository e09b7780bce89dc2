#pragma once

#include <memory>
#include <vector>

#include "model/evaluator.h"
#include "model/weights.h"

namespace outflank::model {

// A model on the CPU, with no LibTorch. The weights must not change while it or its evaluators are in use.
Model make_model(const std::shared_ptr<const Weights>& weights);

// The same, but searches use float32 too.
Model make_float_model(const std::shared_ptr<const Weights>& weights);

// Who the network expects to end up with each square, from a1 along the rows: about 1 for the side to move
// and -1 for its opponent. With more than two players there is a board for each seat, the mover's first,
// from 0 to 1. The side to move must have a move.
std::vector<float> predict_ownership(const Weights& weights, const Position& position);

}  // namespace outflank::model
