#pragma once

// A network knows little of games that end early, most often by a wipe-out, and a selective search prunes the
// odd moves that lead to them. So a full-width search with no network looks for them at the root.

#include <algorithm>

#include "alphabeta/skeleton.h"

namespace outflank::alphabeta {

inline constexpr int kShortEndingPlies = 5;

struct ValueRange {
  int lower = -kInfinity;
  int upper = kInfinity;

  [[nodiscard]] int clamp(int value) const { return std::clamp(value, lower, upper); }
};

// Finds the best margin with which one seat can force the game to end. To that seat a game that goes on is
// worse than any margin, so the other's first move nearly always cuts a node off. It takes a thousand moves
// or so, which cost as much as fifty of the network's nodes, and are not counted.
template <class Rules>
class ForcedEnding : public SearchPolicy {
 public:
  using State = typename Rules::State;
  static constexpr int kGoesOn = -kInfinity + 1;

  struct Node : SearchNode {
    const State& state;
  };

  ForcedEnding(const Rules& rules, SearchThread& own_thread, Seat seat)
      : SearchPolicy{own_thread}, rules_(rules), seat_(seat) {}

  // For the seat, within this many plies; kGoesOn if it cannot force an end.
  int margin(const State& state, int plies, int alpha = kGoesOn, int beta = -kGoesOn) {
    if (state.is_over()) return kDisc * rules_.score(state, seat_).margin;
    if (plies == 0 || is_far_from_over(state, plies)) return kGoesOn;
    const bool is_own = state.to_move == seat_;
    Node node{{plies, is_own ? alpha : -beta, is_own ? beta : -alpha}, state};
    const int value = search_moves(*this, node, GroupedMoves<typename Rules::Bits>{state.legal});
    return thread.abandoned() ? kGoesOn : is_own ? value : -value;
  }

  [[nodiscard]] State play(const Node& node, int bit) const { return rules_.play(node.state, bit); }

  int move_value(const Node& node, const State& child, int plies, int alpha, int beta) {
    return node.state.to_move == seat_ ? margin(child, plies, alpha, beta)
                                       : -margin(child, plies, -beta, -alpha);
  }

 private:
  // Above 8x8 there are too many moves to try them all, so the search keeps to lopsided or nearly full
  // boards.
  [[nodiscard]] bool is_far_from_over(const State& state, int plies) const {
    const int size = rules_.size();
    if (size <= 8) return false;
    const int own = count(state.board.mover);
    const int other = count(state.board.opponent);
    return std::min(own, other) > size * plies && size * size - own - other > size + plies;
  }

  const Rules& rules_;
  Seat seat_;
};

// What a full-width search of kShortEndingPlies proves about a move's value, whatever a network may say.
template <class Rules>
ValueRange proven_range(const Rules& rules, SearchThread& thread, const typename Rules::State& root,
                        int bit) {
  const auto next = rules.play(root, bit);
  const auto forced_by = [&](Seat seat) {
    const int margin = ForcedEnding<Rules>(rules, thread, seat).margin(next, kShortEndingPlies - 1);
    return margin == ForcedEnding<Rules>::kGoesOn ? -kInfinity : margin;
  };
  return {forced_by(root.to_move), -forced_by(other(root.to_move))};
}

}  // namespace outflank::alphabeta
