#pragma once

#include <algorithm>

#include "model/evaluator.h"
#include "model/softmax.h"

namespace outflank::model {

// Gives a row of the batch its priors, which are the softmax of the legal moves' logits, and its values.
inline void read_outputs(const Encoding& encoding, const float* logits, const float* values, Batch& batch,
                         int row) {
  std::size_t moves = 0;
  with_layout(encoding.size, [&]<class Bits>(Bits) {
    for_each_square(batch.planes<Bits>(row).legal, encoding.size,
                    [&](int entry, int /*bit*/) { batch.priors(row)[moves++] = logits[entry]; });
  });
  softmax(batch.priors(row).first(moves));
  std::copy_n(values, encoding.values, batch.values(row).begin());
}

// The same for every row. Each row of `outputs` has the logits and then the values.
inline void read_outputs(const Encoding& encoding, const float* outputs, Batch& batch) {
  for (int row = 0; row < batch.size(); ++row, outputs += encoding.policy_size + encoding.values)
    read_outputs(encoding, outputs, outputs + encoding.policy_size, batch, row);
}

}  // namespace outflank::model
