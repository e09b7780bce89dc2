#include "alphabeta/solver/proof.h"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "alphabeta/solver/proof.cpp"
#include <hwy/foreach_target.h>

#include "alphabeta/solver/guided_ordering-inl.h"
#include "alphabeta/solver/last_empties-inl.h"
#include "alphabeta/solver/ordering-inl.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::alphabeta::HWY_NAMESPACE {

using rules::HWY_NAMESPACE::fast_after_move;
using rules::HWY_NAMESPACE::fast_legal_moves;

// The fewest empty squares at which each technique pays for itself.
constexpr int kSortEmpties = 6;
constexpr int kTableEmpties = 7;
constexpr int kGuidedEmpties = 11;
constexpr int kChildLookUpEmpties = 11;
constexpr int kParallelEmpties = 12;

// Ordering the moves of a node this deep takes long, though it counts as one node.
constexpr int kAlwaysPollEmpties = 20;
constexpr std::uint64_t kNodesBetweenPolls = 1 << 12;

struct Best {
  int score = kBelowAnyScore;
  int bit = 0;
};

// One thread's null-window search.
//
// Threads divide the work as in Weill's ABDADA. All search the same tree, and meet in the table. Each takes
// a node's first move, which usually settles it; of the others it leaves for last any that another thread is
// in. A thread abandons a node as soon as the table shows that somebody else has settled it.
template <class Bits, class AnyBoard>
class NullWindowSearch {
 public:
  NullWindowSearch(int size, const ProofThread& thread)
      : geometry_(Geometry<Bits>::of(size)),
        last_(geometry_),
        shared_(thread.shared),
        guide_(thread.guide),
        leader_(thread.leader) {}

  std::optional<int> prove(const AnyBoard& board, int threshold) {
    const int result = bound(board, threshold, count(geometry_.empty(board)));
    shared_.nodes.fetch_add(last_.nodes, std::memory_order_relaxed);
    return abandoned() ? std::nullopt : std::optional(result);
  }

 private:
  // A node on the path from the root to the one being searched.
  struct PathNode {
    TableKey key;
    int threshold;
    const PathNode* parent;
  };

  HWY_INLINE int bound(const AnyBoard& board, int threshold, int empties) {
    if (empties < kSortEmpties && plays_as_othello(board, empties))
      return last_.bound(board, threshold, empties);
    return empties < kTableEmpties ? sorted_bound(board, threshold, empties)
                                   : tabled_bound(board, threshold, empties);
  }

  int without_move(const AnyBoard& board, int threshold, int empties) {
    if (!fast_legal_moves(after_pass(board), geometry_.area)) return final_margin(board, geometry_.squares);
    return -bound(after_pass(board), -threshold, empties);
  }

  HWY_INLINE void order_moves(const AnyBoard& board, Bits moves, int threshold, int empties,
                              MoveOrder<Bits>& order) {
    constexpr int kOddRegionBonus = 6;
    if (count(moves) == 1) return order.add(pop_first(moves), 0);
    if (guide_ != nullptr && empties >= kGuidedEmpties)
      return order_by_guide(*guide_, board, moves, threshold, empties, geometry_, order);
    const Bits odd = last_.odd_regions(geometry_.empty(board));
    while (moves) {
      const int bit = pop_first(moves);
      const AnyBoard next = fast_after_move(board, bit);
      if (empties > kTableEmpties) shared_.table.prefetch(table_key(next, geometry_.size));
      order.add(bit,
                move_cost(next, empties, threshold, geometry_) - (contains(odd, bit) ? kOddRegionBonus : 0));
    }
  }

  int sorted_bound(const AnyBoard board, int threshold, int empties) {
    ++last_.nodes;
    if (const int most = last_.stability_bound(board, threshold, empties); most < threshold) return most;
    const Bits moves = fast_legal_moves(board, geometry_.area);
    if (!moves) return without_move(board, threshold, empties);
    MoveOrder<Bits> order;
    order_moves(board, moves, threshold, empties, order);
    int best = kBelowAnyScore;
    while (!order.empty() && best < threshold) {
      best = std::max(best, -bound(fast_after_move(board, order.pop()), -threshold, empties - 1));
    }
    return best;
  }

  int tabled_bound(const AnyBoard board, int threshold, int empties) {
    ++last_.nodes;
    if (const int most = last_.stability_bound(board, threshold, empties); most < threshold) return most;
    Bits moves = fast_legal_moves(board, geometry_.area);
    if (!moves) return without_move(board, threshold, empties);

    const PathNode node{table_key(board, geometry_.size), threshold, path_};
    const std::optional<TableEntry> known = shared_.table.find(node.key);
    if (settles(known, threshold)) return known->lower > threshold ? known->lower : known->upper;
    if (empties >= kParallelEmpties && must_abandon(empties)) return 0;

    Best best;
    if (empties >= kChildLookUpEmpties) best = look_up_children(board, moves, threshold);
    path_ = &node;
    if (best.score < threshold && known && known->lower > -geometry_.squares && contains(moves, known->bit)) {
      moves ^= single<Bits>(known->bit);
      search_move(board, known->bit, threshold, empties, best);
    }
    if (best.score < threshold && moves && !abandoned()) search_moves(board, moves, threshold, empties, best);
    path_ = node.parent;

    if (abandoned()) {
      if (settled_ != &node) return 0;
      settled_ = nullptr;
      return settled_bound_;
    }
    TableEntry entry = known.value_or(TableEntry{.lower = static_cast<std::int16_t>(-geometry_.squares),
                                                 .upper = static_cast<std::int16_t>(geometry_.squares),
                                                 .depth = static_cast<std::uint8_t>(empties)});
    (best.score > threshold ? entry.lower : entry.upper) = static_cast<std::int16_t>(best.score);
    if (best.score > threshold) entry.bit = best.bit;
    shared_.table.store(node.key, entry);
    return best.score;
  }

  static bool settles(const std::optional<TableEntry>& entry, int threshold) {
    return entry && (entry->lower > threshold || entry->upper < threshold);
  }

  // Enhanced transposition cut-offs: the best of the moves that the table settles, which leave `moves`.
  HWY_NOINLINE Best look_up_children(const AnyBoard& board, Bits& moves, int threshold) {
    std::array<TableKey, kStride<Bits> * kStride<Bits>> keys;
    for (Bits left = moves; left;) {
      const int bit = pop_first(left);
      keys[bit] = table_key(fast_after_move(board, bit), geometry_.size);
      shared_.table.prefetch(keys[bit]);
    }
    Best best;
    for (Bits left = moves; left && best.score < threshold;) {
      const int bit = pop_first(left);
      const std::optional<TableEntry> known = shared_.table.find(keys[bit]);
      if (!settles(known, -threshold)) continue;
      moves ^= single<Bits>(bit);
      const int score = -known->upper > threshold ? -known->upper : -known->lower;
      if (score > best.score) best = {score, bit};
    }
    return best;
  }

  HWY_INLINE void search_move(const AnyBoard& board, int bit, int threshold, int empties, Best& best) {
    const int score = -bound(fast_after_move(board, bit), -threshold, empties - 1);
    if (score > best.score) best = {score, bit};
  }

  void search_moves(const AnyBoard& board, const Bits& moves, int threshold, int empties, Best& best) {
    MoveOrder<Bits> order;
    order_moves(board, moves, threshold, empties, order);
    if (shared_.parallel && empties >= kParallelEmpties)
      order = search_free_moves(board, order, threshold, empties, best);
    while (!order.empty() && best.score < threshold && !abandoned())
      search_move(board, order.pop(), threshold, empties, best);
  }

  // Returns the moves that it left because other threads were in them.
  HWY_NOINLINE MoveOrder<Bits> search_free_moves(const AnyBoard& board, MoveOrder<Bits>& order, int threshold,
                                                 int empties, Best& best) {
    MoveOrder<Bits> left;
    for (int rank = 0; !order.empty() && best.score < threshold && !abandoned(); ++rank) {
      const int bit = order.pop();
      const TableKey key = table_key(fast_after_move(board, bit), geometry_.size);
      if (shared_.busy.enter(key) && best.score != kBelowAnyScore) {
        left.add(bit, rank);
      } else {
        search_move(board, bit, threshold, empties, best);
        shared_.busy.leave(key);
      }
    }
    return left;
  }

  // While this holds, the search is unwinding and the bounds that it returns mean nothing.
  [[nodiscard]] bool abandoned() const { return stopped_ || settled_ != nullptr; }

  bool must_abandon(int empties) {
    if (last_.nodes >= kNodesBetweenPolls || empties >= kAlwaysPollEmpties) {
      shared_.nodes.fetch_add(std::exchange(last_.nodes, 0), std::memory_order_relaxed);
      if (leader_) shared_.poll();
    }
    stopped_ = shared_.stop.load(std::memory_order_relaxed);
    for (const PathNode* node = path_; shared_.parallel && node; node = node->parent) {
      if (const auto known = shared_.table.find(node->key); settles(known, node->threshold)) {
        settled_ = node;
        settled_bound_ = known->lower > node->threshold ? known->lower : known->upper;
      }
    }
    return abandoned();
  }

  const Geometry<Bits>& geometry_;
  LastEmpties<Bits> last_;
  SharedSearch& shared_;
  Guide* guide_;
  bool leader_;
  bool stopped_ = false;
  const PathNode* path_ = nullptr;
  const PathNode* settled_ = nullptr;  // the one nearest the root that another thread has answered
  int settled_bound_ = 0;
};

template <class AnyBoard>
std::optional<int> prove_on(const AnyBoard& board, int size, int threshold, const ProofThread& thread) {
  return NullWindowSearch<decltype(board.mover), AnyBoard>(size, thread).prove(board, threshold);
}

std::optional<int> prove_narrow(const Board<Bits64>& board, int size, int threshold,
                                const ProofThread& thread) {
  return prove_on(board, size, threshold, thread);
}

template <class Bits>
int estimate_on(const Position& position, int depth, Guide* guide) {
  const Geometry<Bits>& geometry = Geometry<Bits>::of(position.size());
  if (guide == nullptr) return look_ahead(position.board<Bits>(), geometry, depth);
  return guided_estimate(*guide, position.board<Bits>(), geometry, depth, -kDisc * geometry.squares,
                         kDisc * geometry.squares);
}

int estimate_narrow(const Position& position, int depth, Guide* guide) {
  return estimate_on<Bits64>(position, depth, guide);
}

}  // namespace outflank::alphabeta::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace outflank::alphabeta {

HWY_EXPORT(prove_narrow);
HWY_EXPORT(estimate_narrow);

std::optional<int> prove(const Board<Bits64>& board, int size, int threshold, const ProofThread& thread) {
  return HWY_DYNAMIC_DISPATCH(prove_narrow)(board, size, threshold, thread);
}

// The wide layout and Reversi's supply have no vector code, so they are compiled for the baseline target
// alone.
std::optional<int> prove(const Board<Bits256>& board, int size, int threshold, const ProofThread& thread) {
  return HWY_STATIC_DISPATCH(prove_on)(board, size, threshold, thread);
}

std::optional<int> prove(const ReversiBoard<Bits64>& board, int size, int threshold,
                         const ProofThread& thread) {
  return HWY_STATIC_DISPATCH(prove_on)(board, size, threshold, thread);
}

std::optional<int> prove(const ReversiBoard<Bits256>& board, int size, int threshold,
                         const ProofThread& thread) {
  return HWY_STATIC_DISPATCH(prove_on)(board, size, threshold, thread);
}

int estimate(const Position& position, int depth, Guide* guide) {
  if (words_for(position.size()) == 1) return HWY_DYNAMIC_DISPATCH(estimate_narrow)(position, depth, guide);
  return HWY_STATIC_DISPATCH(estimate_on<Bits256>)(position, depth, guide);
}

}  // namespace outflank::alphabeta
#endif
