#pragma once

#include <cstdlib>

#include "alphabeta/baseline/evaluation.h"
#include "alphabeta/skeleton.h"

namespace outflank::alphabeta {

// A finished game is worth its margin and, if it is won, this much more, so that it outranks every estimate.
inline constexpr int kWin = kDisc * kMaxSize * kMaxSize;

constexpr int finished_value(int margin) {
  return kDisc * margin + (margin > 0 ? kWin : 0) - (margin < 0 ? kWin : 0);
}

inline double in_discs(int value, int squares) {
  if (std::abs(value) > kWin) value -= value > 0 ? kWin : -kWin;
  return std::clamp<double>(static_cast<double>(value) / kDisc, -squares, squares);
}

// The baseline's principal-variation search. Nothing is pruned on a guess, and the table's bounds are used
// only at the depth they were found for, so a value is plain minimax's whatever the table holds.
template <class Layout, class AnyBoard = Board<Layout>>
class MidgameSearch : public SearchPolicy {
 public:
  using Bits = Layout;
  static constexpr bool kScouts = true;

  struct Node : SearchNode {
    AnyBoard board;
    Bits moves;
    TableKey key{};
  };

  MidgameSearch(int size, TranspositionTable& table, SearchThread& own_thread)
      : SearchPolicy{own_thread}, geometry_(Geometry<Bits>::of(size)), table_(table) {}

  int value(const AnyBoard& board, int depth, int alpha = -kInfinity, int beta = kInfinity) {
    ++thread.nodes;
    const Bits moves = legal_moves(board, geometry_.area);
    if (!moves || depth == 0) {
      const Bits threats = legal_moves(after_pass(board), geometry_.area);
      if (moves) return evaluate(board, moves, threats, geometry_);
      if (threats) return -value(after_pass(board), depth, -beta, -alpha);
      return finished_value(final_margin(board, geometry_.squares));
    }
    Node node{{depth, alpha, beta}, board, moves};
    if (depth == 1) {
      const Bits risky = spread(geometry_.empty(board) & geometry_.corners);
      return search_moves(*this, node, GroupedMoves<Bits>{moves, geometry_.corners, ~risky});
    }
    node.key = table_key(board, geometry_.size);
    return search_node(*this, node);
  }

  TranspositionTable& table() { return table_; }
  static std::optional<int> cut_off(const Node& /*node*/, const std::optional<TableEntry>& /*known*/) {
    return {};
  }
  static AnyBoard play(const Node& node, int bit) { return after_move(node.board, bit); }

  int move_value(const SearchNode& /*node*/, const AnyBoard& child, int depth, int alpha, int beta) {
    return -value(child, depth, -beta, -alpha);
  }

  void order(const Node& node, MoveOrder<Bits>& order) {
    for (Bits moves = node.moves; moves;) {
      const int bit = pop_first(moves);
      order.add(bit, value(play(node, bit), node.depth >= 6 ? 1 : 0));
    }
  }

 private:
  const Geometry<Bits>& geometry_;
  TranspositionTable& table_;
};

}  // namespace outflank::alphabeta
