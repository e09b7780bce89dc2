#pragma once

// The statistics of a search tree, and the formulas that choose a move and back a value up.

#include <array>
#include <cstdint>
#include <span>

#include "mcts/values.h"

namespace outflank {

struct Node;

struct Edge {
  float prior = 0;
  Values value;  // the child's, copied here so that choosing a move reads one block of memory
  std::uint32_t visits = 0;
  std::uint16_t move = 0;
  bool settled = false;  // no more search here can change the parent's exact value
  Node* child = nullptr;
};

struct Node {
  Edge* first_edge = nullptr;
  Node* parent = nullptr;
  Values estimate;                          // the network's
  Values value;                             // the search's
  std::array<float, 2> assured = {-1, -1};  // the least that each seat is proven to get
  std::uint32_t visits = 0;                 // of all its edges
  std::uint16_t edge_count = 0;
  std::uint16_t index = 0;  // of its edge in the parent
  Seat mover = kBlack;

  [[nodiscard]] std::span<Edge> edges() const { return {first_edge, edge_count}; }

  // The most that a seat can still get.
  [[nodiscard]] float ceiling(Seat seat) const { return -assured[other(seat)]; }
  [[nodiscard]] bool solved() const { return assured[mover] >= ceiling(mover); }
  [[nodiscard]] bool has_proof() const { return assured[kBlack] > -1 || assured[kWhite] > -1; }

  void visit(Edge& edge, std::uint32_t times = 1) {
    edge.visits += times;
    visits += times;
  }
};

struct TreeOptions {
  float exploration = 1;
  float fpu_reduction = 0;
  float max_weight = 0;
};

// AlphaZero's rule: the edge with the highest Q + c P sqrt(N) / (1 + n). An edge that has no child yet takes
// the node's value less `fpu_reduction` as its Q ("first-play urgency"). Settled edges are passed over unless
// `with_settled`, so without it the node must not be solved.
Edge& puct_edge(const Node& node, const TreeOptions& options, bool with_settled = false);

// Works out a node's value from its edges: the mean by visits, with `max_weight` of the best edge mixed in,
// kept within what is proven. With `proofs`, first gathers what its children have proven.
void refresh(Node& node, const TreeOptions& options, bool proofs);

// Carries a change at `node` up the tree, as far as the edge that leaves `top`; `top` itself is not touched.
// A null `top` goes all the way.
void back_up(Node& node, const TreeOptions& options, const Node* top = nullptr);

}  // namespace outflank
