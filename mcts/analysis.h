#pragma once

// Reads a finished search's tree into an Analysis.

#include "mcts/play_rule.h"
#include "mcts/searcher.h"
#include "mcts/tree.h"

namespace outflank::mcts {

// The principal variation from an edge on, in whole moves, beginning with that edge's own.
template <class Rules>
std::vector<Move> principal_variation(const Rules& rules, const Node* node, int edge,
                                      const model::ValueScale& scale) {
  std::vector<Move> moves;
  while (node->children()[edge] != nullptr) {
    const auto move = rules.completed_move(Tree<Rules>::state(*node), Tree<Rules>::move(*node, edge));
    if (move) moves.push_back(*move);
    node = node->children()[edge];
    if (node->visits == 0) break;
    edge = best_edge(*node, scale);
  }
  return moves;
}

// Fills in all but Analysis::move. The policy is empty if `seat` must pass, and is the network's own unless
// `searched`.
template <class Rules>
Analysis read_tree(const Rules& rules, const Node& root, Seat seat, bool searched,
                   const model::ValueScale& scale) {
  const bool can_place = root.edge_count > 0 && root.mover == seat;
  const int best = can_place ? best_edge(root, scale) : 0;
  const Node* const reached = can_place ? root.children()[best] : nullptr;
  const Values values = (reached != nullptr ? *reached : root).values();
  Analysis analysis{.value = values[seat]};
  for (Seat each = 0; each < rules.players(); ++each) analysis.values.push_back(values[each]);

  for (int edge = 0; can_place && edge < root.edge_count; ++edge) {
    Analysis::Choice& choice = analysis.policy.emplace_back();
    choice.move = square_of(Tree<Rules>::move(root, edge), rules.size());
    choice.probability = searched ? root.edge_visits()[edge] / root.visits : root.priors()[edge];
    // Visits stop where a proof begins, so they would understate a move that is known to be best.
    if (reached != nullptr && reached->solved()) choice.probability = edge == best ? 1 : 0;
    if (root.children()[edge] == nullptr) continue;
    choice.value = root.children()[edge]->value_for(seat);
    const std::vector<Move> play = principal_variation(rules, &root, edge, scale);
    if (!play.empty() && play.front() == choice.move) choice.line.assign(play.begin() + 1, play.end());
  }
  return analysis;
}

}  // namespace outflank::mcts
