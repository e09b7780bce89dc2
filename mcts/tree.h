#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "mcts/evaluator.h"
#include "mcts/node.h"
#include "mcts/node_pool.h"

namespace outflank {

// A search tree over the states of a game. It never calls a network: descend() hands back a leaf, and the
// caller gives it priors and a value when it has them. Threads may work at once under different edges.
template <class Rules>
class Tree {
 public:
  using State = typename Rules::State;

  Tree(const Rules& rules, const Outcome& outcome, const TreeOptions& options, int threads = 1)
      : rules_(rules), outcome_(outcome), options_(options), pools_(threads), spare_pools_(threads) {}

  [[nodiscard]] Node& root() const { return *root_; }
  [[nodiscard]] const TreeOptions& options() const { return options_; }
  static const State& state(const Node& node) { return static_cast<const StateNode&>(node).state; }

  static Planes<typename Rules::Bits> planes(const Node& node) {
    return {state(node).board, state(node).legal};
  }

  void clear() { root_ = nullptr; }

  // Makes `start` the root. If the old tree holds it, at most `plies` moves deep, that subtree is kept.
  // Otherwise the new root is returned, as a leaf to evaluate.
  Node* set_root(const State& start, int plies) {
    const Node* const kept = root_ != nullptr ? find(*root_, start, plies) : nullptr;
    std::swap(pools_, spare_pools_);
    for (NodePool& pool : pools_) pool.clear();
    root_ = kept != nullptr ? copy(*kept, nullptr) : create(start, pools_[0]);
    return kept != nullptr ? nullptr : root_;
  }

  // Follows `edge` of `from`, which must not be settled, and then the PUCT rule, and adds a node where the
  // tree ends. It counts the visits below `edge`; that edge's own is the caller's to count. A finished game
  // comes back solved, and any other leaf is to be evaluated. Either way the caller then backs it up.
  Node& descend(Node& from, Edge& first, int thread = 0) {
    Node* node = &from;
    Edge* edge = &first;
    while (edge->child != nullptr) {
      node = edge->child;
      edge = &puct_edge(*node, options_);
      node->visit(*edge);
    }
    Node* const leaf = create(rules_.play(state(*node), edge->move), pools_[thread]);
    leaf->parent = node;
    leaf->index = edge - node->first_edge;
    edge->child = leaf;
    return *leaf;
  }

  static void set_evaluation(Node& leaf, Batch& batch, int row) {
    const std::span<const float> priors = batch.priors(row);
    for (int index = 0; index < leaf.edge_count; ++index) leaf.first_edge[index].prior = priors[index];
    leaf.value = leaf.estimate = Values(leaf.mover, batch.value(row));
  }

 private:
  // Its edges follow it in memory.
  struct StateNode : Node {
    State state;
  };

  static StateNode* allocate(const StateNode& model, NodePool& pool) {
    std::byte* const memory = pool.take(sizeof(StateNode) + model.edge_count * sizeof(Edge));
    auto* const node = new (memory) StateNode(model);
    node->first_edge = reinterpret_cast<Edge*>(memory + sizeof(StateNode));
    return node;
  }

  Node* create(const State& reached, NodePool& pool) const {
    const auto moves = static_cast<std::uint16_t>(count(reached.legal));
    Node* const node = allocate({{.edge_count = moves, .mover = reached.to_move}, reached}, pool);
    auto legal = reached.legal;
    for (Edge& edge : node->edges()) new (&edge) Edge{.move = static_cast<std::uint16_t>(pop_first(legal))};
    if (reached.is_over()) {
      node->value = node->estimate = Values(reached.to_move, outcome_(rules_.margin(reached)));
      node->assured = {node->value[kBlack], node->value[kWhite]};
    }
    return node;
  }

  Node* copy(const Node& old, Node* parent) {
    Node* const node = allocate(static_cast<const StateNode&>(old), pools_[0]);
    node->parent = parent;
    std::uninitialized_copy_n(old.first_edge, old.edge_count, node->first_edge);
    for (Edge& edge : node->edges()) {
      if (edge.child != nullptr) edge.child = copy(*edge.child, node);
    }
    return node;
  }

  // Of several move orders that reach the state, the one searched most.
  static const Node* find(const Node& node, const State& wanted, int plies) {
    if (plies == 0) return nullptr;
    const Node* best = nullptr;
    for (const Edge& edge : node.edges()) {
      if (edge.child == nullptr) continue;
      const Node* const found =
          state(*edge.child) == wanted ? edge.child : find(*edge.child, wanted, plies - 1);
      if (found != nullptr && (best == nullptr || found->visits > best->visits)) best = found;
    }
    return best;
  }

  Rules rules_;
  Outcome outcome_;
  TreeOptions options_;
  std::vector<NodePool> pools_;        // one for each thread
  std::vector<NodePool> spare_pools_;  // what the next root's subtree is copied into
  Node* root_ = nullptr;
};

}  // namespace outflank
