#include "rules/perft.h"

#include <atomic>
#include <vector>

#include "common/thread_pool.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rules/perft.cpp"
#include <hwy/foreach_target.h>

#include "rules/vector_board-inl.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::inline rules::HWY_NAMESPACE {

// `depth` is at least 2.
template <class Bits>
std::uint64_t count_leaves(const Board<Bits> board, const Bits area, int depth) {
  Bits moves = fast_legal_moves(board, area);
  if (!moves) {
    const int replies = count(fast_legal_moves(after_pass(board), area));
    if (replies == 0) return 1;
    return depth == 2 ? replies : count_leaves(after_pass(board), area, depth - 1);
  }
  std::uint64_t leaves = 0;
  if (depth == 2) {
    // The last ply is counted, not played. Without a move there is one leaf: a pass, or the end.
    while (moves)
      leaves += std::max(1, count(fast_legal_moves(fast_after_move(board, pop_first(moves)), area)));
  } else {
    while (moves) leaves += count_leaves(fast_after_move(board, pop_first(moves)), area, depth - 1);
  }
  return leaves;
}

std::uint64_t count_narrow_leaves(Board<Bits64> board, Bits64 area, int depth) {
  return count_leaves(board, area, depth);
}

}  // namespace outflank::inline rules::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace outflank::inline rules {
namespace {

HWY_EXPORT(count_narrow_leaves);

// Enough for the threads to finish together, though subtrees differ in size.
constexpr int kSubtreesPerThread = 64;

std::vector<Position> next_ply(const std::vector<Position>& positions) {
  std::vector<Position> next;
  for (const Position& position : positions) {
    if (!position.can_place()) next.push_back(position.is_over() ? position : position.after(kPass));
    for (const Move move : position.legal_moves()) next.push_back(position.after(move));
  }
  return next;
}

std::uint64_t leaves_below(const Position& position, int depth) {
  if (depth <= 0) return 1;
  if (depth == 1) return std::max<std::size_t>(1, position.legal_moves().size());
  if (!position.plays_as_othello(depth)) {
    std::uint64_t leaves = 0;
    for (const Position& next : next_ply({position})) leaves += leaves_below(next, depth - 1);
    return leaves;
  }
  const int size = position.size();
  if (words_for(size) == 1) {
    return HWY_DYNAMIC_DISPATCH(count_narrow_leaves)(position.board<Bits64>(), board_area<Bits64>(size),
                                                     depth);
  }
  return HWY_STATIC_DISPATCH(count_leaves)(position.board<Bits256>(), board_area<Bits256>(size), depth);
}

}  // namespace

std::uint64_t perft(const Position& position, int depth, int threads) {
  if (threads <= 1) return leaves_below(position, depth);
  std::vector<Position> roots = {position};
  for (; depth > 2 && roots.size() < kSubtreesPerThread * threads; --depth) roots = next_ply(roots);
  std::atomic<std::uint64_t> leaves = 0;
  ThreadPool(threads).run(static_cast<int>(roots.size()),
                          [&](int root, int) { leaves += leaves_below(roots[root], depth); });
  return leaves;
}

}  // namespace outflank::inline rules
#endif
