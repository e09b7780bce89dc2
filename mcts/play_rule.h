#pragma once

#include "mcts/node.h"

namespace outflank {

// The move to play after a search. What is proven comes first: a win, or else anything not known to lose.
// Among equals it is the best Q, less a margin of doubt that shrinks with visits. Some edge must have been
// tried.
const Edge& best_edge(const Node& root);

}  // namespace outflank
