#include "alphabeta/baseline/paranoid.h"

#include <algorithm>
#include <vector>

#include "alphabeta/baseline/midgame.h"
#include "rules/games/royal.h"

namespace outflank::alphabeta {
namespace {

// How well one seat stands, in the units of kDisc. Position counts for most until the board is nearly full.
template <class Bits>
int merit(const Board<Bits>& board, const Stability<Bits>& stability, const Geometry<Bits>& geometry) {
  constexpr int kWipedOut = -40 * kDisc;
  const Bits& own = board.mover;
  if (!own) return kWipedOut;
  const Bits empty = geometry.empty(board);
  const Bits moves = legal_moves(board, geometry.area);
  const Bits risky = spread(empty & geometry.corners) & ~geometry.corners;
  const int position = 400 * count(own & geometry.corners) + 100 * count(moves & geometry.corners) -
                       200 * count(own & risky & ~geometry.edges) - 70 * count(own & risky & geometry.edges) +
                       40 * count(own & geometry.edges) + 6 * detail::kDiminished[count(moves)];
  const int filled = geometry.squares - count(empty);
  const int per_disc = 4 + 20 * filled * filled / (geometry.squares * geometry.squares);
  return position * (count(empty) + 8) / geometry.squares + 24 * count(stability.stable(own)) +
         per_disc * count(own);
}

template <class Bits>
class ParanoidSearch {
 public:
  using State = typename Royal<Bits>::State;

  ParanoidSearch(const Position& position, const std::function<bool()>& time_is_up)
      : rules_(position.game()),
        geometry_(Geometry<Bits>::of(position.size())),
        seat_(position.to_move()),
        time_is_up_(time_is_up) {}

  // Deepens a move at a time, with each search's choice first in the next.
  BaselineChoice choose(const Position& position, int most_depth) {
    std::vector<std::pair<Move, State>> moves;
    for (const Move move : position.legal_moves())
      moves.emplace_back(move, rules_.state(position.after(move)));
    const int empties = position.empties();
    const int last_depth = most_depth == 0 || empties <= 2 * most_depth ? empties : most_depth;
    BaselineChoice choice;
    for (int depth = 1; depth <= last_depth; ++depth) {
      auto best = moves.begin();
      int alpha = -kInfinity;
      for (auto move = moves.begin(); move != moves.end(); ++move) {
        const int result = value(move->second, depth - 1, alpha, kInfinity);
        if (result > alpha) best = move;
        alpha = std::max(alpha, result);
      }
      if (stopped_) break;
      std::rotate(moves.begin(), best, best + 1);
      // With more than two, the others need not play as this search fears, so nothing is exact.
      choice = {moves[0].first, in_discs(alpha, geometry_.squares), depth == empties && rules_.players() == 2,
                depth};
    }
    choice.nodes = nodes_;
    return choice;
  }

 private:
  static constexpr std::uint64_t kNodesBetweenPolls = 256;

  // For the searching seat. A move costs a unit of depth when its last line is decided.
  int value(const State& state, int depth, int alpha, int beta) {
    ++nodes_;
    if (state.is_over()) return finished_value(rules_.score(state, seat_).margin);
    if (depth == 0) return estimate(state);
    if (nodes_ >= next_poll_) {
      next_poll_ = nodes_ + kNodesBetweenPolls;
      stopped_ = stopped_ || time_is_up_();
    }
    const bool own = state.to_move == seat_;
    const Bits& legal = state.legal;
    for (Bits group : {legal & geometry_.corners, legal & geometry_.edges & ~geometry_.corners,
                       legal & ~geometry_.edges}) {
      while (group && alpha < beta && !stopped_) {
        const State next = rules_.play(state, pop_first(group));
        const int result = value(next, next.is_mid_move() ? depth : depth - 1, alpha, beta);
        if (own) {
          alpha = std::max(alpha, result);
        } else {
          beta = std::min(beta, result);
        }
      }
    }
    return own ? alpha : beta;
  }

  // The seat's lead, half over its best rival and half over the average one.
  [[nodiscard]] int estimate(const State& state) const {
    const Board<Bits> board = state.cubes.seen_by(seat_);
    const Stability<Bits> stability(board, geometry_);
    int best = -kInfinity;
    int sum = 0;
    for (Seat rival = 0; rival < rules_.players(); ++rival) {
      if (rival == seat_) continue;
      const int standing = merit(state.cubes.seen_by(rival), stability, geometry_);
      best = std::max(best, standing);
      sum += standing;
    }
    const int lead = merit(board, stability, geometry_) - (best + sum / (rules_.players() - 1)) / 2;
    return std::clamp(lead, -kWin, kWin);
  }

  Royal<Bits> rules_;
  const Geometry<Bits>& geometry_;
  Seat seat_;
  const std::function<bool()>& time_is_up_;
  std::uint64_t nodes_ = 0;
  std::uint64_t next_poll_ = 0;
  bool stopped_ = false;
};

}  // namespace

BaselineChoice paranoid_choice(const Position& position, int depth, const std::function<bool()>& time_is_up) {
  return with_layout(position.size(), [&]<class Bits>(Bits) {
    return ParanoidSearch<Bits>(position, time_is_up).choose(position, depth);
  });
}

}  // namespace outflank::alphabeta
