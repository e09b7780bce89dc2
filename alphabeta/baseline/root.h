#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "alphabeta/skeleton.h"
#include "rules/position.h"

namespace outflank::alphabeta {

// The root of the baseline's searches, over moves and the children that they lead to.
template <class Search, class Child>
class BaselineRoot : public SearchPolicy {
 public:
  static constexpr bool kScouts = Search::kScouts;

  BaselineRoot(Search& search, std::vector<std::pair<Move, Child>> moves)
      : SearchPolicy{search.thread}, search_(search), moves_(std::move(moves)) {}

  [[nodiscard]] const std::vector<std::pair<Move, Child>>& moves() const { return moves_; }

  // Brings the best move to the front, and returns its value. Of equal moves, the one nearest the front is
  // best. A search that is stopped changes nothing.
  std::optional<int> search(typename Search::Node root) {
    search_moves(*this, root, ListedMoves{static_cast<int>(moves_.size())});
    if (thread.abandoned()) return std::nullopt;
    std::rotate(moves_.begin(), moves_.begin() + root.best_bit, moves_.begin() + root.best_bit + 1);
    return root.best;
  }

  [[nodiscard]] const Child& play(const SearchNode& /*root*/, int place) const {
    return moves_[place].second;
  }

  int move_value(const typename Search::Node& root, const Child& child, int depth, int alpha, int beta) {
    return search_.move_value(root, child, depth, alpha, beta);
  }

 private:
  Search& search_;
  std::vector<std::pair<Move, Child>> moves_;
};

}  // namespace outflank::alphabeta
