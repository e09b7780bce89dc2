#pragma once

#include <algorithm>

#include "mcts/node.h"

namespace outflank {

// Minimax on what is proven: the mover is assured of its best child's guarantee, and the other seat of its
// worst. An edge is settled once its child cannot beat the mover's guarantee. Returns whether either
// guarantee has changed.
inline bool gather_proofs(Node& node) {
  const std::array<float, 2> before = node.assured;
  const Seat mover = node.mover;
  const Seat waiting = other(mover);
  node.assured[mover] = -1;
  node.assured[waiting] = 1;
  for (const Node* const child : node.children()) {
    const std::array<float, 2> assured = child != nullptr ? child->assured : Node().assured;
    node.assured[mover] = std::max(node.assured[mover], assured[mover]);
    node.assured[waiting] = std::min(node.assured[waiting], assured[waiting]);
  }
  for (const Node* const child : node.children()) {
    if (child != nullptr && child->ceiling(mover) <= node.assured[mover])
      node.status()[child->index] = EdgeStatus::kSettled;
  }
  return node.assured != before;
}

}  // namespace outflank
