#include "alphabeta/solver/proof.h"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "alphabeta/solver/proof.cpp"
#include <hwy/foreach_target.h>

#include "alphabeta/solver/last_empties-inl.h"
#include "alphabeta/solver/ordering-inl.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::alphabeta::HWY_NAMESPACE {

using rules::HWY_NAMESPACE::fast_after_move;
using rules::HWY_NAMESPACE::fast_legal_moves;

// The fewest empty squares at which each technique pays for itself.
constexpr int kSortEmpties = 6;
constexpr int kTableEmpties = 7;
constexpr int kChildLookUpEmpties = 11;
constexpr int kTeamEmpties = 12;

// Ordering the moves of a node this deep takes long, though it counts as one node.
constexpr int kAlwaysPollEmpties = 20;
constexpr std::uint64_t kNodesBetweenPolls = 1 << 14;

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
class Prover {
 public:
  Prover(int size, Team& team, bool leader)
      : geometry_(Geometry<Bits>::of(size)), last_(geometry_), team_(team), leader_(leader) {}

  std::optional<int> prove(const AnyBoard& board, int bar) {
    const int result = bound(board, bar, count(geometry_.empty(board)));
    team_.nodes.fetch_add(last_.nodes, std::memory_order_relaxed);
    return abandoned() ? std::nullopt : std::optional(result);
  }

 private:
  // A question on the path from the root to the node being searched.
  struct Question {
    TableKey key;
    int bar;
    const Question* parent;
  };

  HWY_INLINE int bound(const AnyBoard& board, int bar, int empties) {
    if (empties < kSortEmpties && plays_as_othello(board, empties)) return last_.bound(board, bar, empties);
    return empties < kTableEmpties ? sorted_bound(board, bar, empties) : tabled_bound(board, bar, empties);
  }

  int without_move(const AnyBoard& board, int bar, int empties) {
    if (!fast_legal_moves(after_pass(board), geometry_.area)) return final_margin(board, geometry_.squares);
    return -bound(after_pass(board), -bar, empties);
  }

  HWY_INLINE void order_moves(const AnyBoard& board, Bits moves, int bar, int empties,
                              MoveOrder<Bits>& order) {
    constexpr int kOddRegionBonus = 6;
    if (count(moves) == 1) return order.add(pop_first(moves), 0);
    const Bits odd = last_.odd_regions(geometry_.empty(board));
    while (moves) {
      const int bit = pop_first(moves);
      const AnyBoard next = fast_after_move(board, bit);
      if (empties > kTableEmpties) team_.table.prefetch(table_key(next, geometry_.size));
      order.add(bit, move_cost(next, empties, bar, geometry_) - (contains(odd, bit) ? kOddRegionBonus : 0));
    }
  }

  int sorted_bound(const AnyBoard board, int bar, int empties) {
    ++last_.nodes;
    if (const int most = last_.ceiling(board, bar, empties); most < bar) return most;
    const Bits moves = fast_legal_moves(board, geometry_.area);
    if (!moves) return without_move(board, bar, empties);
    MoveOrder<Bits> order;
    order_moves(board, moves, bar, empties, order);
    int best = kBelowAnyScore;
    while (!order.empty() && best < bar) {
      best = std::max(best, -bound(fast_after_move(board, order.pop()), -bar, empties - 1));
    }
    return best;
  }

  int tabled_bound(const AnyBoard board, int bar, int empties) {
    ++last_.nodes;
    if (const int most = last_.ceiling(board, bar, empties); most < bar) return most;
    Bits moves = fast_legal_moves(board, geometry_.area);
    if (!moves) return without_move(board, bar, empties);

    const Question question{table_key(board, geometry_.size), bar, path_};
    const std::optional<TableEntry> known = team_.table.find(question.key);
    if (settles(known, bar)) return known->lower > bar ? known->lower : known->upper;
    if (empties >= kTeamEmpties && must_abandon(empties)) return 0;

    Best best;
    if (empties >= kChildLookUpEmpties) best = look_up_children(board, moves, bar);
    path_ = &question;
    if (best.score < bar && known && known->lower > -geometry_.squares && contains(moves, known->bit)) {
      moves ^= single<Bits>(known->bit);
      search_move(board, known->bit, bar, empties, best);
    }
    if (best.score < bar && moves && !abandoned()) search_moves(board, moves, bar, empties, best);
    path_ = question.parent;

    if (abandoned()) {
      if (settled_ != &question) return 0;
      settled_ = nullptr;
      return settled_bound_;
    }
    TableEntry entry = known.value_or(TableEntry{.lower = static_cast<std::int16_t>(-geometry_.squares),
                                                 .upper = static_cast<std::int16_t>(geometry_.squares),
                                                 .depth = static_cast<std::uint8_t>(empties)});
    (best.score > bar ? entry.lower : entry.upper) = static_cast<std::int16_t>(best.score);
    if (best.score > bar) entry.bit = best.bit;
    team_.table.store(question.key, entry);
    return best.score;
  }

  static bool settles(const std::optional<TableEntry>& entry, int bar) {
    return entry && (entry->lower > bar || entry->upper < bar);
  }

  // Enhanced transposition cut-offs: the best of the moves that the table settles, which leave `moves`.
  HWY_NOINLINE Best look_up_children(const AnyBoard& board, Bits& moves, int bar) {
    std::array<TableKey, kStride<Bits> * kStride<Bits>> keys;
    for (Bits left = moves; left;) {
      const int bit = pop_first(left);
      keys[bit] = table_key(fast_after_move(board, bit), geometry_.size);
      team_.table.prefetch(keys[bit]);
    }
    Best best;
    for (Bits left = moves; left && best.score < bar;) {
      const int bit = pop_first(left);
      const std::optional<TableEntry> known = team_.table.find(keys[bit]);
      if (!settles(known, -bar)) continue;
      moves ^= single<Bits>(bit);
      const int score = -known->upper > bar ? -known->upper : -known->lower;
      if (score > best.score) best = {score, bit};
    }
    return best;
  }

  HWY_INLINE void search_move(const AnyBoard& board, int bit, int bar, int empties, Best& best) {
    const int score = -bound(fast_after_move(board, bit), -bar, empties - 1);
    if (score > best.score) best = {score, bit};
  }

  void search_moves(const AnyBoard& board, const Bits& moves, int bar, int empties, Best& best) {
    MoveOrder<Bits> order;
    order_moves(board, moves, bar, empties, order);
    if (team_.parallel && empties >= kTeamEmpties)
      order = search_free_moves(board, order, bar, empties, best);
    while (!order.empty() && best.score < bar && !abandoned())
      search_move(board, order.pop(), bar, empties, best);
  }

  // Returns the moves that it left because other threads were in them.
  HWY_NOINLINE MoveOrder<Bits> search_free_moves(const AnyBoard& board, MoveOrder<Bits>& order, int bar,
                                                 int empties, Best& best) {
    MoveOrder<Bits> left;
    for (int rank = 0; !order.empty() && best.score < bar && !abandoned(); ++rank) {
      const int bit = order.pop();
      const TableKey key = table_key(fast_after_move(board, bit), geometry_.size);
      std::atomic<std::uint32_t>& busy = team_.busy[key.bucket % team_.busy.size()];
      const auto mark = static_cast<std::uint32_t>(key.check);
      if (busy.exchange(mark, std::memory_order_relaxed) == mark && best.score != kBelowAnyScore) {
        left.add(bit, rank);
      } else {
        search_move(board, bit, bar, empties, best);
        busy.store(0, std::memory_order_relaxed);
      }
    }
    return left;
  }

  // While this holds, the search is unwinding and the bounds that it returns mean nothing.
  [[nodiscard]] bool abandoned() const { return stopped_ || settled_ != nullptr; }

  bool must_abandon(int empties) {
    if (last_.nodes >= kNodesBetweenPolls || empties >= kAlwaysPollEmpties) {
      team_.nodes.fetch_add(std::exchange(last_.nodes, 0), std::memory_order_relaxed);
      if (leader_) team_.poll();
    }
    stopped_ = team_.stop.load(std::memory_order_relaxed);
    for (const Question* question = path_; team_.parallel && question; question = question->parent) {
      if (const auto known = team_.table.find(question->key); settles(known, question->bar)) {
        settled_ = question;
        settled_bound_ = known->lower > question->bar ? known->lower : known->upper;
      }
    }
    return abandoned();
  }

  const Geometry<Bits>& geometry_;
  LastEmpties<Bits> last_;
  Team& team_;
  bool leader_;
  bool stopped_ = false;
  const Question* path_ = nullptr;
  const Question* settled_ = nullptr;  // the one nearest the root that another thread has answered
  int settled_bound_ = 0;
};

template <class Bits, class AnyBoard = Board<Bits>>
std::optional<int> prove_on(const Position& position, int bar, Team& team, bool leader) {
  return Prover<Bits, AnyBoard>(position.size(), team, leader).prove(position.board<Bits, AnyBoard>(), bar);
}

template <class Bits>
std::optional<int> prove_reversi(const Position& position, int bar, Team& team, bool leader) {
  return prove_on<Bits, ReversiBoard<Bits>>(position, bar, team, leader);
}

template <class Bits>
int estimate_on(const Position& position, int depth) {
  return look_ahead(position.board<Bits>(), Geometry<Bits>::of(position.size()), depth);
}

std::optional<int> prove_narrow(const Position& position, int bar, Team& team, bool leader) {
  return prove_on<Bits64>(position, bar, team, leader);
}

int estimate_narrow(const Position& position, int depth) { return estimate_on<Bits64>(position, depth); }

}  // namespace outflank::alphabeta::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace outflank::alphabeta {

HWY_EXPORT(prove_narrow);
HWY_EXPORT(estimate_narrow);

// The wide layout and Reversi's supply have no vector code, so they are compiled for the baseline target
// alone.

std::optional<int> prove(const Position& position, int bar, Team& team, bool leader) {
  if (!position.plays_as_othello()) {
    return with_layout(position.size(), [&]<class Bits>(Bits) {
      return HWY_STATIC_DISPATCH(prove_reversi<Bits>)(position, bar, team, leader);
    });
  }
  if (words_for(position.size()) == 1) return HWY_DYNAMIC_DISPATCH(prove_narrow)(position, bar, team, leader);
  return HWY_STATIC_DISPATCH(prove_on<Bits256>)(position, bar, team, leader);
}

int estimate(const Position& position, int depth) {
  if (words_for(position.size()) == 1) return HWY_DYNAMIC_DISPATCH(estimate_narrow)(position, depth);
  return HWY_STATIC_DISPATCH(estimate_on<Bits256>)(position, depth);
}

}  // namespace outflank::alphabeta
#endif
