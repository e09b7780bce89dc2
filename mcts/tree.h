#pragma once

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "mcts/node.h"
#include "mcts/node_pool.h"
#include "model/evaluator.h"
#include "rules/wipe_outs.h"

namespace outflank::mcts {

// The MCTS tree: it owns the nodes and knows the rules, but never calls a network. Threads may work at once
// under different edges.
template <class Rules>
class Tree {
 public:
  using State = typename Rules::State;

  Tree(const Rules& rules, model::ValueScale scale, int threads = 1)
      : rules_(rules), scale_(std::move(scale)), pools_(threads), spare_pools_(threads) {}

  // By default a wipe-out (a move that flips every opposing disc) is tried first, however low its prior.
  // Self-play without sparring meets none, and turns the check off for speed.
  void ignore_wipe_outs() { seeks_wipe_outs_ = false; }

  [[nodiscard]] Node& root() const { return *root_; }

  static const State& state(const Node& node) { return static_cast<const StateNode&>(node).state; }

  [[nodiscard]] typename Rules::Input input(const Node& node) const { return rules_.input(state(node)); }

  void clear() { root_ = nullptr; }

  // The size of the nodes. It does not depend on which threads made them.
  [[nodiscard]] double bytes() const {
    std::size_t sum = 0;
    for (const NodePool& pool : pools_) sum += pool.bytes();
    return static_cast<double>(sum);
  }

  // set_root() keeps the old tree's memory for reuse. This gives it back to the system.
  void free_spare_memory() {
    for (NodePool& pool : spare_pools_) pool = NodePool();
  }

  // As clear(), and gives all the memory back.
  void free_memory() {
    clear();
    for (NodePool& pool : pools_) pool = NodePool();
  }

  // Makes `start` the root. If the old tree holds it at most `plies` actions deep, that subtree is kept
  // ("tree reuse"). Otherwise the result is false, and the root has yet to be evaluated.
  bool set_root(const State& start, int plies) {
    const Node* const kept = root_ != nullptr ? find(*root_, start, plies) : nullptr;
    std::swap(pools_, spare_pools_);
    for (NodePool& pool : pools_) pool.clear();
    root_ = kept != nullptr ? copy(*kept, nullptr) : create(start, pools_[0]);
    return kept != nullptr;
  }

  // The action of an edge.
  static int move(const Node& node, int edge) { return nth(state(node).legal, edge); }

  // Expansion: gives an untried edge its child. A finished game comes back solved; any other leaf has yet to
  // be evaluated. Without proofs a search comes back to finished games, and gets the same child again.
  Node& expand(Edge edge, int thread = 0) {
    const auto [node, index] = edge;
    if (edge.child() != nullptr) return *edge.child();
    Node* const leaf = create(rules_.play(state(*node), move(*node, index)), pools_[thread]);
    leaf->parent = node;
    leaf->index = index;
    node->children()[index] = leaf;
    node->status()[index] = leaf->edge_count > 0 ? EdgeStatus::kOpen : EdgeStatus::kFinal;
    return *leaf;
  }

  // Marks as lost the root's moves that allow a forced wipe-out, unless all do. Self-play seldom meets one,
  // so a network likes having few discs more than it should. Returns whether it marked any; their nodes are
  // then not worth keeping.
  bool rule_out_wipe_outs(const TreeOptions& options) {
    constexpr int kMovesAhead = 3;
    Node& root = *root_;
    std::vector<int> doomed;
    for (int edge = 0; edge < root.edge_count; ++edge) {
      if (is_doomed(rules_, rules_.play(state(root), move(root, edge)), root.mover, kMovesAhead))
        doomed.push_back(edge);
    }
    if (doomed.empty() || doomed.size() == root.edge_count) return false;
    const float lost = scale_.value(Score{-scale_.squares});
    for (const int edge : doomed) {
      if (root.children()[edge] == nullptr) {
        expand({&root, edge});
        root.visit(edge);
      }
      Node& child = *root.children()[edge];
      child.value = child.mover == root.mover ? lost : -lost;
      child.proven = {child.value, child.value};
      root.q()[edge] = lost;
    }
    refresh(root, options);
    return true;
  }

  // Copies the network's priors and value into a new leaf.
  static void set_evaluation(Node& leaf, model::Batch& batch, int row) {
    std::copy_n(batch.priors(row).data(), leaf.edge_count, leaf.priors().data());
    leaf.value = leaf.estimate = batch.value(row);
    if constexpr (Rules::kMostSeats > 2)
      set_values(leaf, Values::from_mover(batch.values(row), leaf.mover, leaf.seats));
  }

 private:
  // Its edges follow it in memory.
  struct StateNode : std::conditional_t<Rules::kMostSeats == 2, Node, MaxNNode> {
    State state;
  };

  static void set_values(Node& leaf, const Values& values) {
    leaf.value = leaf.estimate = values[leaf.mover];
    if constexpr (Rules::kMostSeats > 2) {
      auto& max_n = static_cast<MaxNNode&>(leaf);
      max_n.seat_values = max_n.estimates = values;
    }
  }

  static StateNode* allocate(const StateNode& original, NodePool& pool) {
    std::byte* const memory = pool.take(sizeof(StateNode) + original.edge_count * Node::kEdgeBytes);
    auto* const node = new (memory) StateNode(original);
    node->edges = memory + sizeof(StateNode);
    return node;
  }

  Node* create(const State& reached, NodePool& pool) const {
    const auto moves = static_cast<std::uint16_t>(count(reached.legal));
    const Node fresh = {.edge_count = moves, .mover = reached.to_move, .seats = rules_.players()};
    Node* const node = allocate({{fresh}, reached}, pool);
    std::memset(node->edges, 0, moves * Node::kEdgeBytes);
    if (reached.is_over()) {
      set_values(*node, final_values(rules_, reached, scale_));
      node->proven = {node->value, node->value};
    }
    if (seeks_wipe_outs_ && !reached.is_mid_move()) prefer_wipe_outs(*node, reached);
    return node;
  }

  void prefer_wipe_outs(Node& node, const State& reached) const {
    constexpr float kBonus = 100;
    const auto found = wipe_outs(rules_.input(reached).board, reached.legal);
    for (int edge = 0; found && edge < node.edge_count; ++edge) {
      if (contains(found, move(node, edge))) node.q()[edge] = kBonus;
    }
  }

  Node* copy(const Node& old, Node* parent) {
    Node* const node = allocate(static_cast<const StateNode&>(old), pools_[0]);
    node->parent = parent;
    std::memcpy(node->edges, old.edges, old.edge_count * Node::kEdgeBytes);
    for (Node*& child : node->children()) {
      if (child != nullptr) child = copy(*child, node);
    }
    return node;
  }

  // Of several move orders that reach the state, the one searched most.
  static const Node* find(const Node& node, const State& wanted, int plies) {
    if (plies == 0) return nullptr;
    const Node* best = nullptr;
    for (const Node* const child : node.children()) {
      if (child == nullptr) continue;
      const Node* const found = state(*child) == wanted ? child : find(*child, wanted, plies - 1);
      if (found != nullptr && (best == nullptr || found->visits > best->visits)) best = found;
    }
    return best;
  }

  Rules rules_;
  model::ValueScale scale_;
  bool seeks_wipe_outs_ = true;

  std::vector<NodePool> pools_;        // one for each thread
  std::vector<NodePool> spare_pools_;  // what the next root's subtree is copied into
  Node* root_ = nullptr;
};

}  // namespace outflank::mcts
