#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "alphabeta/search/pvs.h"

namespace outflank::alphabeta {

struct RootMove {
  int bit = 0;
  int value = 0;  // from the latest search that ranked it; at first the network's guess
};

// The legal moves, in the order of the policy.
template <class Rules>
std::vector<RootMove> root_moves(Pvs<Rules>& pvs, const typename Rules::State& root) {
  const int estimate = pvs.evaluation().margin(root);
  std::vector<int> losses(count(root.legal));
  pvs.evaluation().move_losses(root, losses);
  std::vector<RootMove> moves;
  moves.reserve(losses.size());
  for (auto legal = root.legal; const int loss : losses) moves.push_back({pop_first(legal), estimate - loss});
  std::ranges::stable_sort(moves, std::ranges::greater(), &RootMove::value);
  return moves;
}

// One iteration at the root, which brings the best of some moves to their front. A move goes there as soon as
// it proves better, so an iteration that is stopped early still counts.
template <class Rules>
class RootSearch {
 public:
  RootSearch(Pvs<Rules>& pvs, const typename Rules::State& root, int depth)
      : rules_(pvs.rules()), pvs_(pvs), shared_(pvs.shared()), root_(root), depth_(depth) {}

  // The search starts in an aspiration window around the last value, and widens it each time it fails.
  void find_best(std::span<RootMove> moves) {
    constexpr int kFirstWindow = kDisc;
    int step = depth_ > 2 ? kFirstWindow : 2 * kUnbounded;
    int alpha = std::max(moves[0].value - step, -kUnbounded);
    int beta = std::min(moves[0].value + step, kUnbounded);
    for (int best = search(moves, alpha, beta); !pvs_.stopped(); best = search(moves, alpha, beta)) {
      if (best > alpha && best < beta) return;
      step *= 2;
      if (best <= alpha) {
        alpha = std::max(best - step, -kUnbounded);
      } else {
        beta = std::min(best + step, kUnbounded);
      }
    }
  }

 private:
  int search(std::span<RootMove> moves, int alpha, int beta) {
    int best = pvs_.move_value(root_.to_move, rules_.play(root_, moves[0].bit), depth_ - 1, alpha, beta);
    if (pvs_.stopped()) return 0;
    if (best > alpha) moves[0].value = best;

    const auto try_move = [&](RootMove move) {
      const int floor = std::max(alpha, best);
      const int value = pvs_.scout(root_.to_move, rules_.play(root_, move.bit), depth_ - 1, 0, floor, beta);
      if (pvs_.stopped()) return;
      best = std::max(best, value);
      if (value <= floor) return;
      const auto place = std::ranges::find(moves, move.bit, &RootMove::bit);
      std::rotate(moves.begin(), place, place + 1);
      moves[0].value = value;
    };
    std::vector<RootMove> deferred;  // see BusyPositions
    for (std::size_t i = 1; i < moves.size() && best < beta; ++i) {
      const TableKey child = pvs_.key(rules_.play(root_, moves[i].bit));
      if (shared_.parallel && shared_.busy.enter(child)) {
        deferred.push_back(moves[i]);
      } else {
        try_move(moves[i]);
        if (shared_.parallel) shared_.busy.leave(child);
      }
    }
    for (std::size_t i = 0; i < deferred.size() && best < beta; ++i) try_move(deferred[i]);
    return best;
  }

  const Rules& rules_;
  Pvs<Rules>& pvs_;
  SharedSearch& shared_;
  const typename Rules::State& root_;
  int depth_;
};

}  // namespace outflank::alphabeta
