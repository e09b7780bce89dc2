#include "mcts/wave.h"

#include <algorithm>

namespace outflank::mcts {
namespace {

constexpr int kLeastTasks = 48;   // no task is more than 1/48 of its wave
constexpr int kLotsPerNode = 24;  // a node distributes a large number in about this many lots

}  // namespace

void Wave::distribute(Node& root, int simulations, const TreeOptions& options) {
  tasks_.clear();
  interior_.clear();
  distribute_from(root, simulations, std::max(1, simulations / kLeastTasks), options);
}

void Wave::distribute_from(Node& node, int simulations, int largest_task, const TreeOptions& options) {
  const std::size_t first = before_.size();
  const std::span<const float> visits = node.edge_visits();
  before_.insert(before_.end(), visits.begin(), visits.end());

  for (int left = simulations; left > 0;) {
    const int edge = puct_edge(node, options);
    // Simulations are dealt several at a time, for speed, but only an eighth as many as the move has had,
    // since the value of a move with few visits may be far off.
    const int lot = std::min({left, 1 + simulations / kLotsPerNode, 1 + static_cast<int>(visits[edge] / 8)});
    node.visit(edge, static_cast<float>(lot));
    left -= lot;
  }

  for (int index = 0; index < node.edge_count; ++index) {
    const Edge edge = {&node, index};
    const auto added = static_cast<int>(visits[index] - before_[first + index]);
    if (added > largest_task && edge.child() != nullptr && edge.child()->edge_count > 0) {
      distribute_from(*edge.child(), added, largest_task, options);
    } else if (added > 0) {
      tasks_.push_back({edge, added});
    }
  }
  before_.resize(first);
  interior_.push_back(&node);
}

void Wave::collect(const TreeOptions& options) {
  for (Node* const node : interior_) {
    refresh(*node, options);
    if (node->parent != nullptr) node->parent->q()[node->index] = node->value_for(node->parent->mover);
  }
}

}  // namespace outflank::mcts
