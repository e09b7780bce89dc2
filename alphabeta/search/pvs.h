#pragma once

#include <optional>

#include "alphabeta/search/evaluation.h"
#include "alphabeta/search/leaf_solver.h"
#include "alphabeta/search/move_list.h"
#include "alphabeta/search/pruning.h"
#include "alphabeta/shared_search.h"

namespace outflank::alphabeta {

// Beyond any margin.
inline constexpr int kUnbounded = kDisc * kMaxSize * kMaxSize + 1;

// One thread's principal-variation search (Marsland and Campbell) over a network's evaluation. It is
// fail-soft: a value is the mover's margin if it lies between alpha and beta, and otherwise a bound beyond
// them. The rules make forced passes, which cost no depth.
//
// Without a Pruning it is full width, and its values are plain minimax's whatever the table holds.
template <class Rules>
class Pvs {
 public:
  using Bits = typename Rules::Bits;
  using State = typename Rules::State;

  // Only the leading thread polls.
  Pvs(const Rules& rules, NetworkEvaluation<Rules> evaluation, const Pruning* pruning, SharedSearch& shared,
      bool leader)
      : rules_(rules),
        squares_(rules.size() * rules.size()),
        evaluation_(std::move(evaluation)),
        pruning_(pruning),
        shared_(shared),
        solver_(rules.size()),
        leader_(leader) {}

  // Once this holds, values mean nothing.
  [[nodiscard]] bool stopped() const { return shared_.stop.load(std::memory_order_relaxed); }

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] SharedSearch& shared() const { return shared_; }
  [[nodiscard]] NetworkEvaluation<Rules>& evaluation() { return evaluation_; }
  [[nodiscard]] LeafSolver& solver() { return solver_; }

  // Adds this thread's latest nodes to the shared count.
  void report_nodes() { shared_.nodes.fetch_add(std::exchange(nodes_, 0), std::memory_order_relaxed); }

  int value(const State& state, int depth, int alpha, int beta) {
    ++nodes_;
    if (state.is_over()) return kDisc * final_margin(state.board, squares_);
    return depth == 0 ? evaluation_.margin(state) : inner_value(state, depth, alpha, beta);
  }

  // For the seat that moved to `next`.
  int move_value(Seat seat, const State& next, int depth, int alpha, int beta) {
    return next.to_move == seat ? value(next, depth, alpha, beta) : -value(next, depth, -beta, -alpha);
  }

  // The same for a move that is not expected to beat alpha. A null window tests that, first at a reduced
  // depth, and only a move that does beat it is searched in full.
  int scout(Seat seat, const State& next, int depth, int reduction, int alpha, int beta) {
    int bound = move_value(seat, next, depth - reduction, alpha, alpha + 1);
    if (bound > alpha && reduction > 0) bound = move_value(seat, next, depth, alpha, alpha + 1);
    return bound > alpha && bound < beta && depth > 0 ? move_value(seat, next, depth, alpha, beta) : bound;
  }

  [[nodiscard]] TableKey key(const State& state) const { return table_key(state.board, rules_.size()); }

 private:
  static constexpr std::uint64_t kNodesBetweenPolls = 256;
  static constexpr int kSharedDepth = 4;  // the least at which threads divide a node's moves

  using Moves = MoveList<Bits>;

  struct Node {
    const State& state;
    int depth;
    int alpha;
    int beta;
    int estimate;
    const NodePruning* pruning;
    int best = -kUnbounded;
    int best_bit = 0;

    [[nodiscard]] bool has_null_window() const { return beta - alpha == 1; }
  };

  int inner_value(const State& state, int depth, int alpha, int beta) {
    poll();
    if (stopped()) return 0;
    const TableKey table_key = key(state);
    shared_.table.prefetch(table_key);  // it arrives while the network works
    const int empties = squares_ - count(state.board.mover | state.board.opponent);
    Node node{state,
              depth,
              alpha,
              beta,
              evaluation_.margin(state),
              pruning_ ? &pruning_->at(empties, depth) : nullptr};

    std::optional<TableEntry> known = shared_.table.find(table_key);
    if (const std::optional<int> bound = table_cut(node, known)) return *bound;
    if (const std::optional<int> bound = static_cut(node)) return *bound;
    if (node.pruning && node.pruning->solve) return solve(node);

    Moves moves = policy_moves(state);
    if (node.pruning && node.pruning->probcut_depth > 0 && node.has_null_window()) {
      if (const std::optional<int> bound = probcut(node)) return *bound;
      known = shared_.table.find(table_key);  // the shallow search may have found a move
    }
    if (known) moves.put_first(known->bit);
    search_moves(node, moves);
    if (stopped()) return 0;
    store(node, table_key, known);
    return node.best;
  }

  [[nodiscard]] std::optional<int> table_cut(const Node& node, const std::optional<TableEntry>& known) const {
    if (!known || (pruning_ ? known->depth < node.depth : known->depth != node.depth)) return std::nullopt;
    if (known->lower >= node.beta || known->lower == known->upper) return known->lower;
    if (known->upper <= node.alpha) return known->upper;
    return std::nullopt;
  }

  [[nodiscard]] static std::optional<int> static_cut(const Node& node) {
    if (!node.pruning || !node.has_null_window()) return std::nullopt;
    const int margin = node.pruning->static_margin;
    if (node.estimate - margin >= node.beta) return node.estimate - margin;
    if (node.estimate + margin <= node.alpha) return node.estimate + margin;
    return std::nullopt;
  }

  // The shallow search tests only the side of the window that the estimate is on.
  std::optional<int> probcut(const Node& node) {
    const int depth = node.pruning->probcut_depth;
    const int margin = node.pruning->probcut_margin;
    if (node.estimate >= node.beta) {
      const int bound = value(node.state, depth, node.alpha + margin, node.beta + margin) - margin;
      return bound >= node.beta ? std::optional(bound) : std::nullopt;
    }
    const int bound = value(node.state, depth, node.alpha - margin, node.beta - margin) + margin;
    return bound <= node.alpha ? std::optional(bound) : std::nullopt;
  }

  int solve(const Node& node) {
    const int result = solver_.value(node.state.board, node.estimate, node.alpha, node.beta);
    nodes_ += solver_.take_nodes();
    return result;
  }

  Moves policy_moves(const State& state) {
    std::array<int, Moves::kMostMoves> losses;
    evaluation_.move_losses(state, losses);
    return {state.legal, losses};
  }

  void search_moves(Node& node, Moves& moves) {
    node.best_bit = moves.pop().bit;
    node.best = move_value(node.state.to_move, rules_.play(node.state, node.best_bit), node.depth - 1,
                           node.alpha, node.beta);
    if (shared_.parallel && node.depth >= kSharedDepth) return share_later_moves(node, moves);
    while (node.best < node.beta && !moves.empty()) search_later_move(node, moves.pop());
  }

  void search_later_move(Node& node, const typename Moves::Entry& move) {
    const int alpha = std::max(node.alpha, node.best);
    int reduction = node.pruning ? node.pruning->reduction(move.loss, alpha - node.estimate) : 0;
    if (!node.has_null_window()) reduction = std::min(reduction / 2, node.depth - 1);
    if (reduction >= node.depth) {  // futility pruning: no depth is left for it
      node.best = std::max(node.best, std::min(alpha, node.estimate - move.loss));
      return;
    }
    const State next = rules_.play(node.state, move.bit);
    const int result = scout(node.state.to_move, next, node.depth - 1, reduction, alpha, node.beta);
    if (result > alpha) node.best_bit = move.bit;
    node.best = std::max(node.best, result);
  }

  // Moves that another thread is in wait until the end, when the table is likely to hold their values.
  void share_later_moves(Node& node, Moves& moves) {
    std::array<typename Moves::Entry, Moves::kMostMoves> deferred;
    int waiting = 0;
    while (node.best < node.beta && !moves.empty()) {
      const auto move = moves.pop();
      const TableKey child = key(rules_.play(node.state, move.bit));
      if (shared_.busy.enter(child)) {
        deferred[waiting++] = move;
      } else {
        search_later_move(node, move);
        shared_.busy.leave(child);
      }
    }
    for (int i = 0; i < waiting && node.best < node.beta; ++i) search_later_move(node, deferred[i]);
  }

  // A shallow search does not replace what a much deeper one found.
  void store(const Node& node, const TableKey& table_key, const std::optional<TableEntry>& known) {
    constexpr int kMuchDeeper = 3;
    if (pruning_ && known && known->depth >= node.depth + kMuchDeeper) return;
    shared_.table.store(table_key,
                        {.lower = static_cast<std::int16_t>(node.best > node.alpha ? node.best : -kUnbounded),
                         .upper = static_cast<std::int16_t>(node.best < node.beta ? node.best : kUnbounded),
                         .bit = static_cast<std::uint8_t>(node.best_bit),
                         .depth = static_cast<std::uint8_t>(node.depth)});
  }

  void poll() {
    if (nodes_ < kNodesBetweenPolls) return;
    report_nodes();
    if (leader_ && shared_.poll) shared_.poll();
  }

  Rules rules_;
  int squares_;
  NetworkEvaluation<Rules> evaluation_;
  const Pruning* pruning_;
  SharedSearch& shared_;
  LeafSolver solver_;
  bool leader_;
  std::uint64_t nodes_ = 0;  // not yet reported
};

}  // namespace outflank::alphabeta
