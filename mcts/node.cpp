#include "mcts/node.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace outflank {
namespace {

// The mover is assured of its best child's guarantee, and the other seat of its worst.
void gather_proofs(Node& node) {
  const Seat mover = node.mover;
  const Seat waiting = other(mover);
  node.assured[mover] = -1;
  node.assured[waiting] = 1;
  for (const Edge& edge : node.edges()) {
    const Node& child = edge.child != nullptr ? *edge.child : Node{};
    node.assured[mover] = std::max(node.assured[mover], child.assured[mover]);
    node.assured[waiting] = std::min(node.assured[waiting], child.assured[waiting]);
  }
  for (Edge& edge : node.edges()) {
    edge.settled = edge.child != nullptr && edge.child->ceiling(mover) <= node.assured[mover];
  }
}

// A score above -8 and an edge's index, as one integer that orders by score and then prefers the lower index.
// Taking the maximum of these has no branch to mispredict, which would cost more than the arithmetic.
std::uint64_t ranked(float score, int index) {
  return std::uint64_t{std::bit_cast<std::uint32_t>(score + 8)} << 32 | static_cast<std::uint16_t>(~index);
}

int index_of(std::uint64_t rank) { return static_cast<std::uint16_t>(~rank); }

}  // namespace

Edge& puct_edge(const Node& node, const TreeOptions& options, bool with_settled) {
  const float urge = options.exploration * std::sqrt(static_cast<float>(node.visits + 1));
  const float first_play = node.value[node.mover] - options.fpu_reduction;
  std::uint64_t best = 0;
  for (int index = 0; index < node.edge_count; ++index) {
    const Edge& edge = node.first_edge[index];
    const std::array<float, 2> q = {first_play, edge.value[node.mover]};
    const float score =
        q[edge.child != nullptr ? 1 : 0] + urge * edge.prior / static_cast<float>(edge.visits + 1);
    if (with_settled || !edge.settled) best = std::max(best, ranked(score, index));
  }
  return node.first_edge[index_of(best)];
}

void refresh(Node& node, const TreeOptions& options, bool proofs) {
  if (proofs) gather_proofs(node);
  Values sum = node.estimate;
  float best = -1;
  for (const Edge& edge : node.edges()) {
    sum = sum + static_cast<float>(edge.visits) * edge.value;
    const std::array<float, 2> q = {-1, edge.value[node.mover]};
    best = std::max(best, q[edge.child != nullptr ? 1 : 0]);
  }
  const float mean = sum[node.mover] / static_cast<float>(node.visits + 1);
  const float mixed = mean + options.max_weight * (best - mean);
  node.value =
      Values(node.mover, std::min(std::max(mixed, node.assured[node.mover]), node.ceiling(node.mover)));
}

void back_up(Node& node, const TreeOptions& options, const Node* top) {
  bool proofs = node.has_proof();
  for (Node* child = &node; child->parent != nullptr; child = child->parent) {
    Node& parent = *child->parent;
    parent.first_edge[child->index].value = child->value;
    if (&parent == top) return;
    const std::array<float, 2> before = parent.assured;
    refresh(parent, options, proofs);
    proofs = parent.assured != before;
  }
}

}  // namespace outflank
