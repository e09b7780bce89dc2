#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "alphabeta/search/pvs.h"
#include "alphabeta/search/short_endings.h"

namespace outflank::alphabeta {

struct RootMove {
  int bit = 0;
  int value = 0;  // from the latest search that ranked it; at first the network's guess
  ValueRange proven;
};

// The legal moves, in the order of the policy.
template <class Rules>
std::vector<RootMove> root_moves(Pvs<Rules>& pvs, const typename Rules::State& root) {
  std::vector<RootMove> moves;
  const int estimate = pvs.estimate(root);
  pvs.for_each_loss(root, root.legal, [&](int bit, int loss) { moves.push_back({bit, estimate - loss}); });
  std::ranges::stable_sort(moves, std::ranges::greater(), &RootMove::value);
  return moves;
}

// One thread's iteration at the root, which brings the best of some moves to their front. One that is stopped
// early still does, if a move has proved better by then.
template <class Rules>
class RootSearch : public SearchPolicy {
 public:
  using Bits = typename Rules::Bits;
  using State = typename Rules::State;

  static constexpr bool kScouts = true;
  static constexpr int kSharedDepth = 1;

  struct Child {
    State state;
    ValueRange proven;
  };

  RootSearch(Pvs<Rules>& pvs, const State& root, std::span<RootMove> moves)
      : SearchPolicy{pvs.thread}, pvs_(pvs), root_(root), moves_(moves) {}

  // The search starts in an aspiration window around the last value, and widens it each time it fails.
  void find_best(int depth, int window) {
    int step = depth > 2 ? window : 2 * kInfinity;
    int alpha = std::max(moves_[0].value - step, -kInfinity);
    int beta = std::min(moves_[0].value + step, kInfinity);
    for (int best = search(depth, alpha, beta); !thread.abandoned(); best = search(depth, alpha, beta)) {
      if (best > alpha && best < beta) return;
      step *= 2;
      if (best <= alpha) {
        alpha = std::max(best - step, -kInfinity);
      } else {
        beta = std::min(best + step, kInfinity);
      }
    }
  }

  [[nodiscard]] Child play(const SearchNode& /*root*/, int place) const {
    return {pvs_.rules().play(root_, moves_[place].bit), moves_[place].proven};
  }

  [[nodiscard]] TableKey key(const Child& child) const { return pvs_.key(child.state); }

  int move_value(const SearchNode& /*root*/, const Child& child, int depth, int alpha, int beta) {
    if (child.proven.lower == child.proven.upper) return child.proven.lower;
    return child.proven.clamp(pvs_.value_for(root_.to_move, child.state, depth, alpha, beta));
  }

 private:
  int search(int depth, int alpha, int beta) {
    SearchNode node{depth, alpha, beta};
    search_moves(*this, node, ListedMoves{static_cast<int>(moves_.size())});
    if (node.best_bit != kNoBit) {
      std::rotate(moves_.begin(), moves_.begin() + node.best_bit, moves_.begin() + node.best_bit + 1);
      moves_[0].value = node.best;
    }
    return node.best;
  }

  Pvs<Rules>& pvs_;
  const State& root_;
  std::span<RootMove> moves_;
};

}  // namespace outflank::alphabeta
