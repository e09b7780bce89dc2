#pragma once

#include "model/example.h"
#include "model/torch/learner.h"
#include "model/torch/network.h"

namespace outflank::model {

// See TargetArrays.
struct Targets {
  at::Tensor policy;     // [batch, policy_size]
  at::Tensor mask;       // [batch, policy_size]: added to the logits, it leaves only the legal moves
  at::Tensor value;      // [batch, values]
  at::Tensor ownership;  // [batch, values * squares]
  at::Tensor weights;    // [batch, TargetArrays::kWeights]
};

Targets empty_targets(const Encoding& encoding, int rows, const at::TensorOptions& options);

// The targets must be on the CPU, with a row for each example. Also puts the examples' positions in the
// batch.
void fill_targets(const Targets& targets, const Examples& examples, const Encoding& encoding, Batch& batch);

struct Loss {
  static constexpr int kTerms = 3;

  at::Tensor total;  // to differentiate
  at::Tensor terms;  // in the order of Losses
};

// Everything is summed over these positions and divided by the whole batch's size, so that parts add up.
// model/pattern/pattern_gradient.cpp differentiates the same loss by hand.
Loss compute_loss(const Outputs& outputs, const Targets& targets, const LearnerOptions& options,
                  const ValueScale& scale);

// All that threads and ranks add up in a step, as one row: the dense gradients end to end, then the loss's
// terms.
at::Tensor flatten_step(std::vector<at::Tensor> gradients, const Loss& loss);

// From such a row, on the CPU. Throws if a term is not finite.
Losses finite_losses(const at::Tensor& sums);

}  // namespace outflank::model
