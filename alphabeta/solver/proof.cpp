#include "alphabeta/solver/proof.h"

#include "alphabeta/skeleton.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "alphabeta/solver/proof.cpp"
#include <hwy/foreach_target.h>

#include "alphabeta/solver/last_empties-inl.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::alphabeta::HWY_NAMESPACE {

// The fewest empty squares at which each technique pays for itself.
constexpr int kSortEmpties = 6;
constexpr int kTableEmpties = 7;
constexpr int kGuidedEmpties = 11;  // and the shared table
constexpr int kChildLookUpEmpties = 12;
constexpr int kSharedEmpties = 13;

// What counts for and against a move, in ordering them.
constexpr int kCostOfReply = 16;
constexpr int kCostOfCornerReply = 15;  // on top of that
constexpr int kBonusOfCorner = 8;
constexpr int kBonusOfOddRegion = 6;
constexpr int kCostOfFrontierSquare = 5;  // an empty one next to the mover's discs, where a reply may open up
constexpr int kCostOfPolicyDisc = 6;      // that the policy expects the move to lose
constexpr int kCostOfSearchedDisc = 10;   // that the guide's search of it leaves to the opponent

// The guide's searches tell moves apart from this many discs below the threshold to this many above.
constexpr int kDiscsBelow = 14;
constexpr int kDiscsAbove = 28;

// What the two kinds of node share. A node's depth is its empty squares, and its threshold both alpha and
// beta.
template <class AnyBoard>
class Proof : public SearchPolicy {
 public:
  using Bits = decltype(AnyBoard::mover);
  static constexpr int kNodesBetweenPolls = 4096;
  static constexpr int kNodesOfLeaf = 128;

  struct Node : SearchNode {
    AnyBoard board;
    Bits moves;
    TableKey key;
  };

  Proof(int size, SearchThread& own_thread) : SearchPolicy{own_thread}, last_(size, own_thread.nodes) {}

  static AnyBoard play(const Node& node, int bit) { return fast_after_move(node.board, bit); }
  [[nodiscard]] TableKey key(const AnyBoard& board) const { return table_key(board, geometry().size); }

 protected:
  [[nodiscard]] const Geometry<Bits>& geometry() const { return last_.geometry(); }

  template <class Policy>
  static HWY_INLINE int node_bound(Policy& policy, const AnyBoard board, int threshold, int empties) {
    ++policy.thread.nodes;
    if (const int most = policy.last_.stability_bound(board, threshold, empties); most < threshold)
      return most;
    const Geometry<Bits>& geometry = policy.geometry();
    const Bits moves = fast_legal_moves(board, geometry.area);
    if (!moves) {
      if (!fast_legal_moves(after_pass(board), geometry.area)) return final_margin(board, geometry.squares);
      return -policy.bound(after_pass(board), -threshold, empties);
    }
    Node node{{empties, threshold, threshold}, board, moves};
    if (empties >= kTableEmpties) {
      node.key = policy.key(board);
      return search_node(policy, node);
    }
    MoveOrder<Bits> order;
    policy.order(node, order);
    return search_moves(policy, node, order);
  }

  // Fastest first: a move that leaves few replies is often good and always quick to search.
  [[nodiscard]] HWY_INLINE int reply_cost(const AnyBoard& next) const {
    const Bits replies = fast_legal_moves(static_cast<const Board<Bits>&>(next), geometry().area);
    return kCostOfReply * count(replies) + kCostOfCornerReply * count(replies & geometry().corners) -
           kBonusOfCorner * count(next.opponent & geometry().corners);
  }

  LastEmpties<Bits> last_;
};

// The nodes with few empty squares, which one thread searches alone.
template <class AnyBoard>
class ShallowProof : public Proof<AnyBoard> {
 public:
  using Proof<AnyBoard>::Proof;
  using typename Proof<AnyBoard>::Bits;
  using typename Proof<AnyBoard>::Node;

  int bound(const AnyBoard& board, int threshold, int empties) {
    if (empties < kSortEmpties && plays_as_othello(board, empties))
      return this->last_.bound(board, threshold, empties);
    return sorted_bound(board, threshold, empties);
  }

  EndgameTable& table() { return this->thread.endgame_table; }
  static std::optional<int> cut_off(const Node& /*node*/, const std::optional<TableEntry>& /*known*/) {
    return {};
  }

  int move_value(const Node& /*node*/, const AnyBoard& child, int empties, int threshold, int /*beta*/) {
    return -bound(child, -threshold, empties);
  }

  void order(const Node& node, MoveOrder<Bits>& order) {
    Bits moves = node.moves;
    if (count(moves) == 1) return order.add(pop_first(moves), 0);
    const Bits odd = this->last_.odd_regions(this->geometry().empty(node.board));
    while (moves) {
      const int bit = pop_first(moves);
      const AnyBoard next = this->play(node, bit);
      if (node.depth > kTableEmpties) table().prefetch(this->key(next));
      order.add(bit, this->reply_cost(next) - (contains(odd, bit) ? kBonusOfOddRegion : 0));
    }
  }

 private:
  [[gnu::flatten]] HWY_NOINLINE int sorted_bound(const AnyBoard board, int threshold, int empties) {
    return this->node_bound(*this, board, threshold, empties);
  }
};

// The nodes with many, which are worth a guide's estimates, and which threads share.
template <class AnyBoard>
class DeepProof : public Proof<AnyBoard> {
 public:
  using typename Proof<AnyBoard>::Bits;
  using typename Proof<AnyBoard>::Node;
  static constexpr int kSharedDepth = kSharedEmpties;

  DeepProof(int size, const Prover& prover)
      : Proof<AnyBoard>(size, prover.thread),
        shallow_(size, prover.thread),
        table_(*prover.table),
        guide_(*prover.guide) {}

  HWY_NOINLINE int bound(const AnyBoard& board, int threshold, int empties) {
    if (empties < kGuidedEmpties) return shallow_.bound(board, threshold, empties);
    table_.prefetch(this->key(board));
    return this->node_bound(*this, board, threshold, empties);
  }

  TranspositionTable& table() { return table_; }

  // Enhanced transposition cut-offs (Plaat and others): the moves that the table decides need no search.
  std::optional<int> cut_off(Node& node, const std::optional<TableEntry>& /*known*/) {
    if (node.depth < kChildLookUpEmpties) return std::nullopt;
    std::array<TableKey, kSquares> keys;
    TableKey* key = keys.data();
    for (Bits left = node.moves; left; ++key) {
      *key = this->key(this->play(node, pop_first(left)));
      table_.prefetch(*key);
    }
    key = keys.data();
    for (Bits left = node.moves; left && !node.is_cut_off(); ++key) {
      const int bit = pop_first(left);
      const std::optional<TableEntry> known = table_.find(*key);
      if (const std::optional<int> reply = known ? known->cut_off(-node.beta, -node.alpha) : std::nullopt) {
        node.moves ^= single<Bits>(bit);
        node.add(bit, -*reply);
      }
    }
    return std::nullopt;  // the skeleton stores what this has found
  }

  int move_value(const Node& /*node*/, const AnyBoard& child, int empties, int threshold, int /*beta*/) {
    return -bound(child, -threshold, empties);
  }

  // A move need only be good enough, so among those that look well above the threshold, the one that leaves
  // the fewest replies goes first.
  void order(const Node& node, MoveOrder<Bits>& order) {
    Bits moves = node.moves;
    if (count(moves) == 1) return order.add(pop_first(moves), 0);
    std::array<int, kSquares> losses;
    guide_.move_losses(widened_board(node.board), widened(moves), losses);
    const int depth = guide_.ordering_depth(node.depth);
    const int alpha = (-node.alpha - kDiscsAbove) * kDisc;
    const int beta = (-node.alpha + kDiscsBelow) * kDisc;
    for (const int* loss = losses.data(); moves; ++loss) {
      const int bit = pop_first(moves);
      const AnyBoard next = this->play(node, bit);
      const int frontier = count(spread(next.opponent) & this->geometry().empty(next));
      int weakness = kCostOfPolicyDisc * *loss;
      if (depth >= 0)
        weakness +=
            kCostOfSearchedDisc * std::max(alpha, guide_.estimate(widened_board(next), depth, alpha, beta));
      order.add(bit, this->reply_cost(next) + kCostOfFrontierSquare * frontier + weakness / kDisc);
    }
  }

 private:
  static constexpr int kSquares = kStride<Bits> * kStride<Bits>;

  ShallowProof<AnyBoard> shallow_;
  TranspositionTable& table_;
  Guide& guide_;
};

template <class AnyBoard>
int prove_on(const AnyBoard& board, int size, int threshold, const Prover& prover) {
  if (prover.thread.must_stop(Proof<AnyBoard>::kNodesBetweenPolls, Proof<AnyBoard>::kNodesOfLeaf)) return 0;
  const int empties = size * size - count(board.mover | board.opponent);
  if (prover.table == nullptr)
    return ShallowProof<AnyBoard>(size, prover.thread).bound(board, threshold, empties);
  return DeepProof<AnyBoard>(size, prover).bound(board, threshold, empties);
}

int prove_narrow(const Board<Bits64>& board, int size, int threshold, const Prover& prover) {
  return prove_on(board, size, threshold, prover);
}

}  // namespace outflank::alphabeta::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace outflank::alphabeta {

HWY_EXPORT(prove_narrow);

int prove(const Board<Bits64>& board, int size, int threshold, const Prover& prover) {
  return HWY_DYNAMIC_DISPATCH(prove_narrow)(board, size, threshold, prover);
}

// The wide layout and Reversi's supply have no vector code, so they are compiled for the baseline target
// alone.
int prove(const Board<Bits256>& board, int size, int threshold, const Prover& prover) {
  return HWY_STATIC_DISPATCH(prove_on)(board, size, threshold, prover);
}

int prove(const ReversiBoard<Bits64>& board, int size, int threshold, const Prover& prover) {
  return HWY_STATIC_DISPATCH(prove_on)(board, size, threshold, prover);
}

int prove(const ReversiBoard<Bits256>& board, int size, int threshold, const Prover& prover) {
  return HWY_STATIC_DISPATCH(prove_on)(board, size, threshold, prover);
}

}  // namespace outflank::alphabeta
#endif
