#pragma once

#include "mcts/example.h"
#include "model/learner.h"
#include "model/torch/network.h"

namespace outflank {

// See TargetArrays.
struct Targets {
  at::Tensor policy;     // [batch, policy_size]
  at::Tensor mask;       // [batch, policy_size]: added to the logits, it leaves only the legal moves
  at::Tensor value;      // [batch, values]
  at::Tensor ownership;  // [batch, values * squares]
};

// Also puts the examples' positions in the batch.
Targets make_targets(const Examples& examples, const Encoding& encoding, Batch& batch);

struct Loss {
  at::Tensor total;  // to differentiate
  Losses terms;
};

// Everything is summed over these positions and divided by the whole batch's size, so that parts add up.
Loss compute_loss(const Outputs& outputs, const Targets& targets, const LearnerOptions& options);

}  // namespace outflank
