#pragma once

// The statistics of a search tree, and the formulas that choose a move and back a value up.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "mcts/values.h"

namespace outflank::mcts {

enum class EdgeStatus : std::int32_t {
  kUntried,  // it has no child yet
  kOpen,
  kSettled,  // no more search there can change the node's exact value
};

// The least and the most that a seat can still get.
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

// Between two seats, one's gain is the other's loss, and the mover's numbers say everything. With more, a
// node also keeps a value for each, and every seat is taken to play for itself (max^n).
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

// refresh() for every seat at once. Where proofs rule the mean out, the best child's values stand.
void update_max_n_values(MaxNNode& node, float max_weight);

struct Edge {
  Node* node;
  int index;

  [[nodiscard]] Node*& child() const { return node->children()[index]; }
};

struct TreeOptions {
  float exploration = 1;
  float fpu_reduction = 0;
  float max_weight = 0;
  float policy_temperature = 1;
};

// Raises the priors to the power 1 / temperature, and makes them sum to 1 again. A policy is taught to name
// one best move, but a long search gains from also looking at the unlikely ones.
void soften_priors(Node& node, float temperature);

// AlphaZero's rule: the edge with the highest Q + c P sqrt(N) / (1 + n). An untried edge takes the node's
// value less `fpu_reduction` as its Q ("first-play urgency"). Settled edges are passed over unless
// `with_settled`.
int puct_edge(const Node& node, const TreeOptions& options, bool with_settled = false);

// Moves each edge on, by the PUCT rule, to an untried one, and counts the visits on the way. An edge's child
// must not be solved, and its own visit is the caller's to count.
void select_untried(std::span<Edge> edges, const TreeOptions& options);

// Works out a node's value from its edges: the mean by visits, with `max_weight` of the best edge mixed in,
// kept within what its children have proven.
void refresh(Node& node, const TreeOptions& options);

// A change at `node` that is on its way up the tree, as far as the edge that leaves `top`. `top` itself is
// not refreshed, and a null one means the whole way.
struct PendingBackup {
  Node* node;
  const Node* top;
  bool proof;  // whether what is proven of `node` has changed
};

// Uses the climbs up.
void back_up(std::span<PendingBackup> backups, const TreeOptions& options);

}  // namespace outflank::mcts
