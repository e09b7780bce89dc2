#include "mcts/play_rule.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace outflank::mcts {

int best_edge(const Node& root, const model::ValueScale& scale) {
  const auto merit = [&](int edge) {
    constexpr float kConfidence = 0.3F;
    const Node* const child = root.children()[edge];
    if (child == nullptr) return std::tuple(false, true, -4.0F, root.priors()[edge]);
    const auto [assured, ceiling] = child->proven_for(root.mover);
    const float lower_bound =
        root.q()[edge] - kConfidence * scale.steepness() / std::sqrt(root.edge_visits()[edge]);
    return std::tuple(assured > 0, ceiling >= 0, std::max(lower_bound, assured), root.priors()[edge]);
  };
  int best = 0;
  for (int edge = 1; edge < root.edge_count; ++edge) {
    if (merit(edge) > merit(best)) best = edge;
  }
  return best;
}

}  // namespace outflank::mcts
