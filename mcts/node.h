#pragma once

// The nodes of Monte Carlo tree search (MCTS), and its formulas for selection and backup. In the notation of
// Silver et al., "Mastering the game of Go without human knowledge" (2017), an edge holds the prior P, the
// visit count N and the action value Q.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "mcts/values.h"

namespace outflank::mcts {

enum class EdgeStatus : std::int32_t {
  kUntried,  // it has no child yet
  kOpen,
  kFinal,    // it ends the game, and no proof has yet taken that into account
  kSettled,  // no more search there can change the node's exact value
};

// Proven lower and upper bounds on a seat's value; see mcts/proofs.h.
struct Bounds {
  float floor = -1;
  float ceiling = 1;

  friend bool operator==(const Bounds&, const Bounds&) = default;
};

// A node's edges are its legal moves, numbered from the lowest square. Each of their fields is an array, so
// that one vector instruction weighs many moves at once.
struct Node {
  static constexpr std::size_t kEdgeBytes = sizeof(void*) + 3 * sizeof(float) + sizeof(EdgeStatus);

  std::byte* edges = nullptr;  // edge_count * kEdgeBytes, zero at first
  Node* parent = nullptr;
  float estimate = 0;  // the network's value for the mover
  float value = 0;     // the search's
  Bounds proven;       // for the mover
  float visits = 0;    // of all its edges
  std::uint16_t edge_count = 0;
  std::uint16_t index = 0;  // of its edge in the parent
  Seat mover = kBlack;
  int seats = 2;  // with more, this is a MaxNNode

  [[nodiscard]] std::span<Node*> children() const { return field<Node*>(0); }
  [[nodiscard]] std::span<float> priors() const { return field<float>(8); }
  // The children's values, for the mover. An untried edge holds 0, or a bonus that has it tried sooner.
  [[nodiscard]] std::span<float> q() const { return field<float>(12); }
  [[nodiscard]] std::span<float> edge_visits() const { return field<float>(16); }
  [[nodiscard]] std::span<EdgeStatus> status() const { return field<EdgeStatus>(20); }

  [[nodiscard]] Values values() const;
  [[nodiscard]] float value_for(Seat seat) const;
  [[nodiscard]] Bounds proven_for(Seat seat) const;
  [[nodiscard]] bool solved() const { return proven.floor >= proven.ceiling; }

  void visit(int edge, float times = 1) {
    edge_visits()[edge] += times;
    visits += times;
  }

 private:
  // `before` is the bytes of an edge's earlier fields.
  template <class Field>
  [[nodiscard]] std::span<Field> field(std::size_t before) const {
    return {reinterpret_cast<Field*>(edges + before * edge_count), edge_count};
  }
};

// With two seats the game is zero-sum, and the mover's value says everything. With more, a node keeps a value
// for each seat, and each plays for itself: max^n (Luckhardt and Irani, 1986).
struct MaxNNode : Node {
  Values estimates;
  Values seat_values;
};

inline Values Node::values() const {
  return seats == 2 ? Values(mover, value) : static_cast<const MaxNNode*>(this)->seat_values;
}

inline float Node::value_for(Seat seat) const {
  if (seats == 2) return value * static_cast<float>(1 - 2 * (seat ^ mover));
  return static_cast<const MaxNNode*>(this)->seat_values[seat];
}

inline Bounds Node::proven_for(Seat seat) const {
  if (seat == mover) return proven;
  if (seats == 2) return {-proven.ceiling, -proven.floor};
  return solved() ? Bounds{value_for(seat), value_for(seat)} : Bounds();
}

// refresh() for every seat at once. Where the mean falls outside the proven bounds, the best child's values
// are used.
void update_max_n_values(MaxNNode& node, float max_weight);

struct Edge {
  Node* node;
  int index;

  [[nodiscard]] Node*& child() const { return node->children()[index]; }
};

struct TreeOptions {
  float exploration = 1;         // c_puct
  float fpu_reduction = 0;       // first-play urgency; see puct_edge()
  float max_weight = 0;          // see refresh()
  float policy_temperature = 1;  // see soften_priors()
  bool proofs = true;            // see mcts/proofs.h

  // The options are stated for values that rise by 1 with each unit of the value head.
  [[nodiscard]] TreeOptions on_scale(const model::ValueScale& scale) const {
    return {exploration * scale.steepness(), fpu_reduction * scale.steepness(), max_weight,
            policy_temperature, proofs};
  }
};

// Policy softmax temperature, as in Leela Chess Zero: raises the priors to the power 1 / temperature, and
// makes them sum to 1 again. Training makes a policy sharp, but a long search gains from also looking at the
// unlikely moves.
void soften_priors(Node& node, float temperature);

// PUCT (Rosin, 2011, in AlphaZero's form): the edge with the highest Q + c_puct P sqrt(1 + sum of N) / (1 +
// N). An untried edge takes the node's value less `fpu_reduction` as its Q (first-play urgency). Settled
// edges are skipped unless `with_settled`.
int puct_edge(const Node& node, const TreeOptions& options, bool with_settled = false);

// Selection: descends from each edge by PUCT to an untried or final edge, which replaces it, and counts the
// visits on the way. The first edge's child must not be solved unless it ends the game, and that edge's own
// visit is the caller's to count.
void select_untried(std::span<Edge> edges, const TreeOptions& options);

// Recomputes a node's bounds and value from its edges. The value is the visit-weighted mean of Q, with
// `max_weight` of the best Q mixed in (Coulom, 2006), clamped to the bounds.
void refresh(Node& node, const TreeOptions& options);

// A backup in progress: `node` has changed, and its ancestors below `top` have yet to be refreshed. `top`
// itself is left alone; a null one means up to and including the root.
struct PendingBackup {
  Node* node;
  const Node* top;
  bool proof;  // whether the proven bounds of `node` have changed
};

// Backup: carries each change up its tree, refreshing the nodes on the way. `backups` is overwritten.
void back_up(std::span<PendingBackup> backups, const TreeOptions& options);

}  // namespace outflank::mcts
