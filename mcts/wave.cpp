#include "mcts/wave.h"

#include <algorithm>

namespace outflank {
namespace {

constexpr int kLeastShares = 48;   // no share is more than this part of its wave
constexpr int kDealsPerNode = 24;  // a node deals a large number out in about this many lots

}  // namespace

void Wave::deal(Node& root, int simulations, const TreeOptions& options) {
  shares_.clear();
  dealers_.clear();
  deal_from(root, simulations, std::max(1, simulations / kLeastShares), options);
}

void Wave::deal_from(Node& node, int simulations, int largest_share, const TreeOptions& options) {
  const std::size_t first = before_.size();
  for (const Edge& edge : node.edges()) before_.push_back(edge.visits);

  for (int left = simulations; left > 0;) {
    Edge& edge = puct_edge(node, options);
    // A move that has hardly been looked at gets no large lot.
    const int lot = std::min({left, 1 + simulations / kDealsPerNode, 1 + static_cast<int>(edge.visits / 8)});
    node.visit(edge, lot);
    left -= lot;
  }

  for (int index = 0; index < node.edge_count; ++index) {
    Edge& edge = node.first_edge[index];
    const auto share = static_cast<int>(edge.visits - before_[first + index]);
    if (share > largest_share && edge.child != nullptr) {
      deal_from(*edge.child, share, largest_share, options);
    } else if (share > 0) {
      shares_.push_back({&node, &edge, share});
    }
  }
  before_.resize(first);
  dealers_.push_back(&node);
}

void Wave::collect(const TreeOptions& options) {
  for (Node* const node : dealers_) {
    refresh(*node, options, true);
    back_up(*node, options, node->parent);
  }
}

}  // namespace outflank
