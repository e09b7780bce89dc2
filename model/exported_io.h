#pragma once

// An exported model's input and outputs (docs/export.md), for evaluators that run someone else's network.

#include <cstdint>
#include <span>
#include <vector>

#include "model/evaluator.h"

namespace outflank::model {

// Writes [batch, planes, size, size].
void write_boards(const Encoding& encoding, const Batch& batch, float* out);

// Contiguous float32 numbers that belong to the caller.
struct ArrayView {
  const float* data;
  std::vector<std::int64_t> shape;
};

// Gives every row its priors, renormalised over the legal moves, and its values. Throws InputError, saying
// what is wrong, unless `policy` is [batch, policy_size] probabilities and `value` is [batch, players] from
// -1 to 1.
void read_exported_outputs(const Encoding& encoding, const ArrayView& policy, const ArrayView& value,
                           Batch& batch);

}  // namespace outflank::model
