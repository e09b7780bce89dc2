#pragma once

#include "model/weights.h"

namespace outflank::model {

// Whether a pattern network with the `larger` options can compute all that one with the `smaller` does.
bool can_grow(const ModelOptions& smaller, const ModelOptions& larger);

// Makes `larger`, which is as Weights::initial() gives it, compute what `smaller` does, as in Net2Net (Chen
// et al., 2016). New units keep their random inputs and have no effect yet, new layers are the identity, and
// new phases are copies. `scale` is what the smaller one's values mean; a linear value head takes in its
// gains.
void grow(const Weights& smaller, const ValueScale& scale, Weights& larger);

}  // namespace outflank::model
