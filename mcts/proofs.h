#pragma once

#include <algorithm>

#include "mcts/node.h"

namespace outflank::mcts {

// Score-bounded MCTS (Cazenave and Saffidine, 2010, after the MCTS-Solver of Winands et al., 2008): the
// mover's bounds are the best of its children's. An edge is settled once its child cannot beat the lower
// bound. Returns whether either bound has changed.
inline bool gather_proofs(Node& node) {
  const Bounds before = node.proven;
  Bounds best = {-1, -1};
  for (const Node* const child : node.children()) {
    const Bounds bounds = child != nullptr ? child->proven_for(node.mover) : Bounds();
    best = {std::max(best.floor, bounds.floor), std::max(best.ceiling, bounds.ceiling)};
  }
  node.proven = best;
  for (const Node* const child : node.children()) {
    if (child != nullptr && child->proven_for(node.mover).ceiling <= best.floor)
      node.status()[child->index] = EdgeStatus::kSettled;
  }
  return best != before;
}

}  // namespace outflank::mcts
