#pragma once

#include "mcts/node.h"

namespace outflank::mcts {

// Move selection after a search for play. A proven win comes first, and then anything not proven to lose.
// Among those it is the best lower confidence bound (LCB), Q - 0.3 / sqrt(N). With no edge tried, it is the
// highest prior.
int best_edge(const Node& root, const model::ValueScale& scale);

}  // namespace outflank::mcts
