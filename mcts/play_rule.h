#pragma once

#include "mcts/node.h"

namespace outflank::mcts {

// The edge to play after a search. What is proven comes first: a win, or else anything not known to lose.
// Among equals it is the best Q, less a margin of doubt that shrinks with visits. With none tried, it is the
// highest prior.
int best_edge(const Node& root);

}  // namespace outflank::mcts
