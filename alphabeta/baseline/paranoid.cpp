#include "alphabeta/baseline/paranoid.h"

#include <algorithm>
#include <vector>

#include "alphabeta/baseline/midgame.h"
#include "alphabeta/baseline/root.h"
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

// The game as one of two sides: the searching seat, and all the others together.
template <class Bits>
class ParanoidSearch : public SearchPolicy {
 public:
  using State = typename Royal<Bits>::State;

  struct Node : SearchNode {
    const State& state;
  };

  ParanoidSearch(const Position& position, SearchThread& own_thread)
      : SearchPolicy{own_thread},
        rules_(position.game()),
        geometry_(Geometry<Bits>::of(position.size())),
        seat_(position.to_move()) {}

  // Deepens a move at a time, with each search's choice first in the next.
  BaselineChoice choose(const Position& position, int most_depth) {
    std::vector<std::pair<Move, State>> children;
    for (const Move move : position.legal_moves())
      children.emplace_back(move, rules_.state(position.after(move)));
    BaselineChoice choice{.move = children[0].first};
    BaselineRoot root(*this, std::move(children));
    const State state = rules_.state(position);
    const int empties = position.empties();
    const int last_depth = most_depth == 0 || empties <= 2 * most_depth ? empties : most_depth;
    for (int depth = 1; depth <= last_depth; ++depth) {
      const std::optional<int> value = root.search({{.depth = depth}, state});
      if (!value) break;
      // With more than two, the others need not play as this search fears, so nothing is exact.
      choice = {root.moves()[0].first, in_discs(*value, geometry_.squares),
                depth == empties && rules_.players() == 2, depth};
    }
    return choice;
  }

  [[nodiscard]] State play(const Node& node, int action) const { return rules_.play(node.state, action); }

  // A move costs a unit of depth when its last line is decided.
  int move_value(const Node& node, const State& child, int depth, int alpha, int beta) {
    ++thread.nodes;
    const bool is_own = node.state.to_move == seat_;
    if (child.is_mid_move()) ++depth;
    if (child.is_over() || depth == 0) {
      const int value = child.is_over() ? finished_value(rules_.score(child, seat_).margin) : estimate(child);
      return is_own ? value : -value;
    }
    return (child.to_move == seat_) == is_own ? value(child, depth, alpha, beta)
                                              : -value(child, depth, -beta, -alpha);
  }

 private:
  int value(const State& state, int depth, int alpha, int beta) {
    Node node{{depth, alpha, beta}, state};
    return search_moves(*this, node, GroupedMoves<Bits>{state.legal, geometry_.corners, geometry_.edges});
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
};

}  // namespace

BaselineChoice paranoid_choice(const Position& position, int depth, SearchThread& thread) {
  return with_layout(position.size(), [&]<class Bits>(Bits) {
    return ParanoidSearch<Bits>(position, thread).choose(position, depth);
  });
}

}  // namespace outflank::alphabeta
