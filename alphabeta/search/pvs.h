#pragma once

#include <optional>

#include "alphabeta/search/evaluation_cache.h"
#include "alphabeta/search/pruning.h"
#include "alphabeta/skeleton.h"
#include "alphabeta/solver/proof.h"
#include "rules/wipe_outs.h"

namespace outflank::alphabeta {

// One thread's principal-variation search over a network's evaluation. The rules make forced passes, which
// cost no depth. Without a Pruning it is full width, and its values are plain minimax's.
template <class Rules>
class Pvs : public SearchPolicy {
 public:
  using Bits = typename Rules::Bits;
  using State = typename Rules::State;

  static constexpr bool kScouts = true;
  static constexpr bool kReduces = true;
  static constexpr int kSharedDepth = 4;

  struct Node : SearchNode {
    const State& state;
    Bits moves;
    TableKey key;
    int estimate;
    const NodePruning* pruning;
  };

  Pvs(const Rules& rules, NetworkEvaluation<Rules> network, const Pruning* pruning, TranspositionTable& table,
      SearchThread& own_thread)
      : SearchPolicy{own_thread},
        rules_(rules),
        squares_(rules.size() * rules.size()),
        evaluation_(std::move(network)),
        pruning_(pruning),
        table_(table) {}

  [[nodiscard]] const Rules& rules() const { return rules_; }

  int value(const State& state, int depth, int alpha = -kInfinity, int beta = kInfinity) {
    ++thread.nodes;
    if (state.is_over()) return kDisc * final_margin(state.board, squares_);
    return depth == 0 ? estimate(state) : inner_value(state, depth, alpha, beta);
  }

  // For the seat that moved to `child`.
  int value_for(Seat seat, const State& child, int depth, int alpha, int beta) {
    return child.to_move == seat ? value(child, depth, alpha, beta) : -value(child, depth, -beta, -alpha);
  }

  // The network's own value and policy, which cost no node.
  int estimate(const State& state) { return evaluation_.margin(state, key(state)); }

  template <class Visit>
  void for_each_loss(const State& state, const Bits& moves, Visit visit) {
    evaluation_.for_each_loss(state, key(state), moves, visit);
  }

  // The rest is what the skeleton asks of its policy.

  TranspositionTable& table() { return table_; }
  [[nodiscard]] bool takes_deeper_values() const { return pruning_ != nullptr; }
  [[nodiscard]] TableKey key(const State& state) const { return table_key(state.board, rules_.size()); }
  [[nodiscard]] State play(const Node& node, int bit) const { return rules_.play(node.state, bit); }

  // The network errs differently for a position and for its parent, so a mean of the two beats either.
  int move_value(const Node& node, const State& child, int depth, int alpha, int beta) {
    const int searched = value_for(node.state.to_move, child, depth, alpha, beta);
    if (node.depth > 1 || pruning_ == nullptr || child.is_over()) return searched;
    return searched + static_cast<int>(pruning_->tuning().parent_weight * (node.estimate - searched));
  }

  std::optional<int> cut_off(Node& node, std::optional<TableEntry>& known) {
    if (node.pruning == nullptr) return std::nullopt;
    if (const std::optional<int> value = wipe_out(node)) return value;
    if (node.has_null_window()) {
      const auto [above, below] = node.pruning->static_margins;
      if (node.estimate - above >= node.beta) return node.estimate - above;
      if (node.estimate + below <= node.alpha) return node.estimate + below;
    }
    if (node.pruning->solve)
      return exact_value(node.state.board, rules_.size(), thread, node.estimate, node.alpha, node.beta);
    if (node.pruning->probcut_depth > 0 && node.has_null_window()) {
      if (const std::optional<int> bound = probcut(node)) return bound;
      known = table_.find(node.key);  // the shallow search may have found a move
    }
    return std::nullopt;
  }

  void order(const Node& node, MoveOrder<Bits>& order) {
    evaluation_.for_each_loss(node.state, node.key, node.moves,
                              [&](int bit, int loss) { order.add(bit, loss); });
  }

  // On the main line every move is searched.
  [[nodiscard]] int reduction(const Node& node, OrderedMove move) const {
    if (node.pruning == nullptr) return 0;
    const std::int64_t parts = node.pruning->reduction(move.cost, node.to_beat() - node.estimate);
    if (node.has_null_window()) return static_cast<int>(parts / NodePruning::kWhole);
    const double plies =
        pruning_->tuning().reduction_in_pv * static_cast<double>(parts) / NodePruning::kWhole;
    return std::min(static_cast<int>(plies), node.depth - 1);
  }

  static int guess(const Node& node, OrderedMove move) { return node.estimate - move.cost; }

 private:
  int inner_value(const State& state, int depth, int alpha, int beta) {
    const TableKey state_key = key(state);
    table_.prefetch(state_key);  // it arrives while the network works
    const int empties = squares_ - count(state.board.mover | state.board.opponent);
    Node node{{depth, alpha, beta},
              state,
              state.legal,
              state_key,
              evaluation_.margin(state, state_key),
              pruning_ != nullptr ? &pruning_->at(empties, depth) : nullptr};
    return search_node(*this, node);
  }

  // The network and the pruning both miss these, so a side with very few discs gets an exact search.
  [[nodiscard]] std::optional<int> wipe_out(const Node& node) const {
    constexpr int kMostMoves = 3;  // of the attacker's
    const State& state = node.state;
    const bool attacks = count(state.board.opponent) <= count(state.board.mover);
    const Seat victim = attacks ? other(state.to_move) : state.to_move;
    if (count(state.discs(victim)) > pruning_->tuning().wipe_out_discs) return std::nullopt;
    if (!is_doomed(rules_, state, victim, std::min((node.depth + 1) / 2, kMostMoves))) return std::nullopt;
    return kDisc * (attacks ? squares_ : -squares_);
  }

  // Buro's ProbCut. The shallow search tests only the side of the window that the estimate is on.
  std::optional<int> probcut(const Node& node) {
    const bool is_high = node.estimate >= node.beta;
    const int shift = is_high ? node.pruning->probcut_margins.above : -node.pruning->probcut_margins.below;
    const int bound =
        value(node.state, node.pruning->probcut_depth, node.alpha + shift, node.beta + shift) - shift;
    return (is_high ? bound >= node.beta : bound <= node.alpha) ? std::optional(bound) : std::nullopt;
  }

  Rules rules_;
  int squares_;
  EvaluationCache<Rules> evaluation_;
  const Pruning* pruning_;
  TranspositionTable& table_;
};

}  // namespace outflank::alphabeta
