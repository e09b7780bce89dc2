#include "rules/board.h"

namespace outflank::inline rules {

// Most runs are short, so each direction ends with its longest one.
[[gnu::flatten]] Bits256 legal_moves(const Board<Bits256>& board, const Bits256& area) {
  const Bits256 ends = detail::over_directions(board.opponent, [&]<int kStep>(const Bits256& through) {
    Bits256 reached;
    for (Bits256 front = through & detail::shifted<kStep>(board.mover); front; front &= through) {
      front = detail::shifted<kStep>(front);
      reached |= front;
    }
    return reached;
  });
  return ends & area & ~(board.mover | board.opponent);
}

// Walks along each ray, a square at a time.
[[gnu::flatten]] Bits256 flips(const Board<Bits256>& board, int bit) {
  const auto holds = [](const Bits256& discs, int square) {
    return square >= 0 && square < kStride<Bits256> * kStride<Bits256> && contains(discs, square);
  };
  return detail::over_directions(board.opponent, [&]<int kStep>(const Bits256& through) {
    int end = bit + kStep;
    while (holds(through, end)) end += kStep;
    Bits256 run;
    if (holds(board.mover, end)) {
      for (int square = bit + kStep; square != end; square += kStep) run |= single<Bits256>(square);
    }
    return run;
  });
}

}  // namespace outflank::inline rules
