#include "mcts/play_rule.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace outflank {

const Edge& best_edge(const Node& root) {
  constexpr float kDoubt = 0.3F;
  const Seat mover = root.mover;
  return *std::ranges::max_element(root.edges(), {}, [&](const Edge& edge) {
    if (edge.child == nullptr) return std::tuple(false, true, -2 + edge.prior);
    const Node& child = *edge.child;
    const float doubted = edge.value[mover] - kDoubt / std::sqrt(static_cast<float>(edge.visits));
    return std::tuple(child.assured[mover] > 0, child.ceiling(mover) >= 0,
                      std::max(doubted, child.assured[mover]));
  });
}

}  // namespace outflank
