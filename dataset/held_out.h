#pragma once

#include "model/evaluator.h"
#include "model/example.h"

namespace outflank::dataset {

// Means over a validation set, on the scales of the training losses.
struct HeldOutLoss {
  double policy = 0;  // cross-entropy, in nats
  double value = 0;   // squared error
};

// Of the network that plays, which may be quantised. There must be at least one example.
HeldOutLoss held_out_loss(const model::Model& model, const model::Examples& examples);

}  // namespace outflank::dataset
