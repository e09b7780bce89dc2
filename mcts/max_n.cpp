#include <utility>

#include "mcts/node.h"

namespace outflank::mcts {

void update_max_n_values(MaxNNode& node, float max_weight) {
  const auto merit = [&](const Node& child) {
    return std::pair(child.value_for(node.mover), child.proven_for(node.mover).floor);
  };
  Values sum = node.estimates;
  const Node* best = nullptr;
  for (const Node* const child : node.children()) {
    if (child == nullptr) continue;
    sum = sum + node.edge_visits()[child->index] * child->values();
    if (best == nullptr || merit(*child) > merit(*best)) best = child;
  }
  if (best == nullptr) return;
  const Values mixed = (1 - max_weight) / (node.visits + 1) * sum + max_weight * best->values();
  const bool possible = mixed[node.mover] > node.proven.floor && mixed[node.mover] < node.proven.ceiling;
  node.seat_values = possible ? mixed : best->values();
  node.value = node.seat_values[node.mover];
}

}  // namespace outflank::mcts
