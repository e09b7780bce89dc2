#pragma once

#include <cstdlib>
#include <functional>

#include "alphabeta/baseline/evaluation.h"
#include "alphabeta/move_order.h"
#include "alphabeta/table.h"

namespace outflank::alphabeta {

// A finished game is worth its margin and, if it is won, this much more, so that it outranks every estimate.
inline constexpr int kWin = kDisc * kMaxSize * kMaxSize;
inline constexpr int kInfinity = 2 * kWin + 1;

constexpr int finished_value(int margin) {
  return kDisc * margin + (margin > 0 ? kWin : 0) - (margin < 0 ? kWin : 0);
}

inline double in_discs(int value, int squares) {
  if (std::abs(value) > kWin) value -= value > 0 ? kWin : -kWin;
  return std::clamp<double>(static_cast<double>(value) / kDisc, -squares, squares);
}

// The baseline's principal-variation search. Nothing is pruned on a guess, and the table's bounds are used
// only at the depth they were found for, so a value is plain minimax's whatever the table holds.
template <class Bits, class AnyBoard = Board<Bits>>
class MidgameSearch {
 public:
  MidgameSearch(int size, TranspositionTable& table, std::function<bool()> time_is_up)
      : geometry_(Geometry<Bits>::of(size)), table_(table), time_is_up_(std::move(time_is_up)) {}

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

  // Once this holds, values mean nothing.
  [[nodiscard]] bool stopped() const { return stopped_; }

  // The value for the side to move if it lies between alpha and beta, or else a bound beyond them.
  int value(const AnyBoard& board, int depth, int alpha = -kInfinity, int beta = kInfinity) {
    ++nodes_;
    const Bits moves = legal_moves(board, geometry_.area);
    if (!moves || depth == 0) {
      const Bits threats = legal_moves(after_pass(board), geometry_.area);
      if (moves) return evaluate(board, moves, threats, geometry_);
      if (threats) return -value(after_pass(board), depth, -beta, -alpha);
      return finished_value(final_margin(board, geometry_.squares));
    }
    return depth == 1 ? last_move(board, moves, beta) : inner_value(board, moves, depth, alpha, beta);
  }

  // The value of a move to `next`, for a move that is expected to be no better than alpha.
  int scout(const AnyBoard& next, int depth, int alpha, int beta) {
    const int bound = -value(next, depth, -alpha - 1, -alpha);
    return bound > alpha && bound < beta ? -value(next, depth, -beta, -alpha) : bound;
  }

 private:
  static constexpr std::uint64_t kNodesBetweenPolls = 512;

  int last_move(const AnyBoard& board, const Bits& moves, int beta) {
    const Bits risky = spread(geometry_.empty(board) & geometry_.corners) & ~geometry_.corners;
    int best = -kInfinity;
    for (Bits group : {moves & geometry_.corners, moves & ~geometry_.corners & ~risky, moves & risky}) {
      while (group && best < beta) best = std::max(best, -value(after_move(board, pop_first(group)), 0));
    }
    return best;
  }

  int inner_value(const AnyBoard& board, Bits moves, int depth, int alpha, int beta) {
    if (nodes_ >= next_poll_) {
      next_poll_ = nodes_ + kNodesBetweenPolls;
      stopped_ = stopped_ || time_is_up_();
    }
    if (stopped_) return 0;

    const TableKey key = table_key(board, geometry_.size);
    const std::optional<TableEntry> known = table_.find(key);
    if (known && known->depth == depth) {
      if (known->lower >= beta || known->lower == known->upper) return known->lower;
      if (known->upper <= alpha) return known->upper;
    }

    int best = -kInfinity;
    int best_bit = 0;
    const auto search = [&](int bit) {
      const AnyBoard next = after_move(board, bit);
      const int result = best == -kInfinity ? -value(next, depth - 1, -beta, -alpha)
                                            : scout(next, depth - 1, std::max(alpha, best), beta);
      if (result > best) best_bit = bit;
      best = std::max(best, result);
    };
    if (known && contains(moves, known->bit)) {
      moves ^= single<Bits>(known->bit);
      search(known->bit);
    }
    MoveOrder<Bits> order;
    while (moves && best < beta) {
      const int bit = pop_first(moves);
      order.add(bit, value(after_move(board, bit), depth >= 6 ? 1 : 0));
    }
    while (!order.empty() && best < beta) search(order.pop());
    if (stopped_) return 0;

    table_.store(key, {.lower = static_cast<std::int16_t>(best > alpha ? best : -kInfinity),
                       .upper = static_cast<std::int16_t>(best < beta ? best : kInfinity),
                       .bit = static_cast<std::uint8_t>(best_bit),
                       .depth = static_cast<std::uint8_t>(depth)});
    return best;
  }

  const Geometry<Bits>& geometry_;
  TranspositionTable& table_;
  std::function<bool()> time_is_up_;
  std::uint64_t nodes_ = 0;
  std::uint64_t next_poll_ = 0;
  bool stopped_ = false;
};

}  // namespace outflank::alphabeta
