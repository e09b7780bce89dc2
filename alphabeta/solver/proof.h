#pragma once

// The solver's null-window search: is the score above or below a threshold? Scores are even and thresholds
// are odd, so there are no ties, and the opponent's threshold is the mover's negated. The answer is a bound:
// a score that the mover can reach, if it is above the threshold, or cannot exceed, if it is below.

#include "alphabeta/guide.h"
#include "alphabeta/team.h"
#include "rules/position.h"

namespace outflank::alphabeta {

// What one thread proves with. Without a table and a guide, it is quick only up to about a dozen empties.
struct Prover {
  SearchThread& thread;
  TranspositionTable* table = nullptr;
  Guide* guide = nullptr;
};

// The bound means nothing if the thread has abandoned its search.
int prove(const Board<Bits64>& board, int size, int threshold, const Prover& prover);
int prove(const Board<Bits256>& board, int size, int threshold, const Prover& prover);
int prove(const ReversiBoard<Bits64>& board, int size, int threshold, const Prover& prover);
int prove(const ReversiBoard<Bits256>& board, int size, int threshold, const Prover& prover);

// For the last moves of another search, in units of kDisc: the final margin if it lies between alpha and
// beta, or else a bound beyond them. `estimate` only saves time.
template <class AnyBoard>
int exact_value(const AnyBoard& board, int size, SearchThread& thread, int estimate = 0,
                int alpha = -kInfinity, int beta = kInfinity) {
  static_assert(2 * kDisc == 1 << 6);
  int lower = -size * size;
  int upper = size * size;
  int guess = std::clamp(estimate, alpha, beta - 1);
  while (lower < upper && lower * kDisc < beta && upper * kDisc > alpha && !thread.abandoned()) {
    const int next_odd = 2 * (guess >> 6) + 1;  // it parts the scores above the guess from the rest
    const int threshold = std::clamp(next_odd, lower + 1, upper - 1);
    const int bound = prove(board, size, threshold, {thread});
    (bound > threshold ? lower : upper) = bound;
    guess = bound * kDisc - (bound > threshold ? 0 : 1);
  }
  return kDisc * (upper * kDisc <= alpha ? upper : lower);
}

// Calls `function` with a position's board, in the simplest type that follows its rules.
template <class Function>
auto with_board(const Position& position, Function function) {
  return with_layout(position.size(), [&]<class Bits>(Bits) {
    if (position.plays_as_othello()) return function(position.board<Bits>());
    return function(position.board<Bits, ReversiBoard<Bits>>());
  });
}

}  // namespace outflank::alphabeta
