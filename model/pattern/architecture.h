#pragma once

#include "model/architecture.h"

namespace outflank::model {

// The pattern network, which is made for CPUs. It is an NNUE (Nasu, 2018) whose features are the lines and
// corners of Logistello's evaluation (Buro, 1997). In each of the board's eight views, the patterns'
// embeddings are summed. The eight sums, side by side, go through a clipped ReLU, a few dense layers, and
// linear heads.
const Architecture& pattern_architecture();

}  // namespace outflank::model
