#pragma once

// The alpha-beta skeleton that every search here is built on: negamax, fail-soft, with a transposition table
// and the threads of team.h. A value is the mover's if it lies between alpha and beta, and otherwise a bound
// beyond them. What differs between searches is a Policy, which derives from SearchPolicy and has:
//
//   play(node, bit)                          the child that a move leads to
//   move_value(node, child, depth, a, b)     its value for the node's mover, with `depth` moves after it
//
// and, for search_node():
//
//   table()
//   cut_off(node, table_entry)               a bound that makes searching the moves needless, if any
//   order(node, MoveOrder&)                  adds node.moves, each with a cost
//
// The skeleton is inlined into its policy, and so compiled for the policy's instruction set.

#include <algorithm>
#include <optional>

#include "alphabeta/move_order.h"
#include "alphabeta/team.h"

namespace outflank::alphabeta {

// A policy's own node adds the position to this.
struct SearchNode {
  int depth = 0;
  int alpha = -kInfinity;
  int beta = kInfinity;
  int best = -kInfinity;
  int best_bit = kNoBit;  // until a move beats alpha

  [[nodiscard]] bool has_null_window() const { return beta - alpha <= 1; }
  [[nodiscard]] bool has_tried_a_move() const { return best > -kInfinity; }
  [[nodiscard]] bool is_cut_off() const { return best >= beta; }
  [[nodiscard]] int to_beat() const { return std::max(alpha, best); }

  void add(int bit, int value) {
    best_bit = value > to_beat() ? bit : best_bit;
    best = std::max(best, value);
  }
};

// A policy hides the defaults that it changes.
struct SearchPolicy {
  // Principal-variation search (Marsland and Campbell): a null window tests each move after the first.
  static constexpr bool kScouts = false;

  // Late-move reductions, by reduction(node, move). A move with no depth left is worth guess(node, move).
  static constexpr bool kReduces = false;

  // The least depth at which threads divide a node's moves, by key(child); 0 is never.
  static constexpr int kSharedDepth = 0;

  static constexpr int kNodesBetweenPolls = 256;
  static constexpr int kNodesOfLeaf = 3;  // that a move may take without coming back to the skeleton

  // Whether the table's values from deeper searches will do. If not, values are plain minimax's.
  static constexpr bool takes_deeper_values() { return false; }

  SearchThread& thread;
};

namespace detail {

template <class Policy>
[[gnu::always_inline]] inline bool goes_on(Policy& policy, const SearchNode& node) {
  return !node.is_cut_off() && !policy.thread.must_stop(Policy::kNodesBetweenPolls, Policy::kNodesOfLeaf);
}

template <class Policy>
[[gnu::always_inline]] inline bool is_shared(const Policy& policy, const SearchNode& node) {
  return policy.thread.has_company() && node.depth >= Policy::kSharedDepth;
}

template <class Policy, class Node>
[[gnu::always_inline]] inline void search_move(Policy& policy, Node& node, OrderedMove move) {
  const int alpha = node.to_beat();
  const int depth = node.depth - 1;
  const bool scouts = Policy::kScouts && node.has_tried_a_move();
  int reduction = 0;
  if constexpr (Policy::kReduces) {
    if (scouts) reduction = policy.reduction(node, move);
    if (reduction > depth) return node.add(move.bit, std::min(alpha, policy.guess(node, move)));
  }
  const auto child = policy.play(node, move.bit);
  int value = policy.move_value(node, child, depth - reduction, alpha, scouts ? alpha + 1 : node.beta);
  if (reduction > 0 && value > alpha && !policy.thread.abandoned())
    value = policy.move_value(node, child, depth, alpha, alpha + 1);
  if (scouts && depth > 0 && value > alpha && value < node.beta && !policy.thread.abandoned())
    value = policy.move_value(node, child, depth, alpha, node.beta);
  if (!policy.thread.abandoned()) node.add(move.bit, value);
}

// Searches the moves that no other thread is in, and returns the rest.
template <class Policy, class Node, class Moves>
[[gnu::always_inline]] inline auto search_free_moves(Policy& policy, Node& node, Moves& moves) {
  MoveOrder<typename Policy::Bits> deferred;
  while (!moves.empty() && goes_on(policy, node)) {
    const OrderedMove move = moves.pop();
    const TableKey key = policy.key(policy.play(node, move.bit));
    const bool claimed = policy.thread.claim(key);
    if (claimed || !node.has_tried_a_move()) {
      search_move(policy, node, move);
    } else {
      deferred.add(move.bit, move.cost);
    }
    if (claimed) policy.thread.release(key);
  }
  return deferred;
}

// The result of a node's search, with what the table knew from another at that depth.
inline TableEntry entry_for(const SearchNode& node, const std::optional<TableEntry>& known) {
  TableEntry entry = known.value_or(TableEntry());
  if (entry.depth != node.depth) entry = {.bit = entry.bit, .depth = static_cast<std::uint8_t>(node.depth)};
  const auto best = static_cast<std::int16_t>(node.best);
  // A selective search can contradict itself; the later result stands.
  if (node.best > node.alpha) {
    entry.lower = best;
    entry.bit = static_cast<std::int16_t>(node.best_bit);
    if (entry.upper < best) entry.upper = kInfinity;
  }
  if (node.best < node.beta) {
    entry.upper = best;
    if (entry.lower > best) entry.lower = -kInfinity;
  }
  return entry;
}

}  // namespace detail

// The alpha-beta loop: searches moves until one cuts the node off, and returns the best value. If the thread
// must stop, the node keeps the best of the moves that were finished.
template <class Policy, class Node, class Moves>
[[gnu::always_inline]] inline int search_moves(Policy& policy, Node& node, Moves&& moves) {
  const auto search_in_turn = [&](auto&& order) __attribute__((always_inline)) {
    while (!order.empty() && detail::goes_on(policy, node)) detail::search_move(policy, node, order.pop());
  };
  if constexpr (Policy::kSharedDepth > 0) {
    if (detail::is_shared(policy, node)) search_in_turn(detail::search_free_moves(policy, node, moves));
  }
  search_in_turn(moves);
  return node.best;
}

// A whole node: the table, the policy's cut-offs, the table's move, and only then the ordering of the others.
template <class Policy, class Node>
[[gnu::always_inline]] inline int search_node(Policy& policy, Node& node) {
  using Bits = typename Policy::Bits;
  std::optional<TableEntry> known = policy.table().find(node.key);
  if (known && (known->depth == node.depth || (known->depth > node.depth && policy.takes_deeper_values()))) {
    if (const std::optional<int> value = known->cut_off(node.alpha, node.beta)) return *value;
  }
  if (const std::optional<int> bound = policy.cut_off(node, known)) return *bound;

  [[maybe_unused]] std::optional<SharedNode> shared;
  if constexpr (Policy::kSharedDepth > 0) {
    if (detail::is_shared(policy, node))
      policy.thread.enter(shared.emplace(&policy.table(), node.key, node.depth, node.alpha, node.beta));
  }
  if (known && known->bit != kNoBit && contains(node.moves, known->bit) && detail::goes_on(policy, node)) {
    node.moves ^= single<Bits>(known->bit);
    detail::search_move(policy, node, {known->bit});
  }
  if (node.moves && !node.is_cut_off() && !policy.thread.abandoned()) {
    MoveOrder<Bits> order;
    policy.order(node, order);
    search_moves(policy, node, order);
  }
  if (const std::optional<int> value = shared ? policy.thread.leave(*shared) : std::nullopt) return *value;
  if (policy.thread.abandoned()) return 0;

  constexpr int kMuchDeeper = 3;  // a shallow search does not replace what such a one found
  if (!known || known->depth < node.depth + kMuchDeeper)
    policy.table().store(node.key, detail::entry_for(node, known));
  return node.best;
}

}  // namespace outflank::alphabeta
