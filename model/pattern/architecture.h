#pragma once

#include "model/architecture.h"

namespace outflank::model {

// The pattern network, which is made for CPUs. It is an NNUE (Nasu, 2018) whose features are the lines and
// corners of Logistello's evaluation (Buro, 1997). In each of the board's eight views, the patterns'
// embeddings are summed. The eight sums, side by side, go through a clipped ReLU, a few dense layers, and
// linear heads. The dense layers and the value head have weights for each phase of the game. The policy head
// also reads the sums themselves, which tell it far more of each square than the narrow layers can.
const Architecture& pattern_architecture();

// The names of its dense layers, from the embeddings up.
std::vector<std::string> dense_layers(const ModelOptions& options);

}  // namespace outflank::model
