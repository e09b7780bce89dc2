#pragma once

// The solver's null-window search: is the score above or below a threshold? Scores are even and thresholds
// are odd, so there are no ties, and the opponent's threshold is the mover's negated. The answer is a bound:
// a score that the mover can reach, if it is above the threshold, or cannot exceed, if it is below.

#include <optional>

#include "alphabeta/guide.h"
#include "alphabeta/shared_search.h"
#include "rules/position.h"

namespace outflank::alphabeta {

// One thread's part in a proof.
struct ProofThread {
  SharedSearch& shared;
  bool leader = false;     // it is the one that polls
  Guide* guide = nullptr;  // without one, the baseline's evaluation orders the moves
};

// The thread's answer, or nothing if the search was stopped first.
std::optional<int> prove(const Board<Bits64>& board, int size, int threshold, const ProofThread& thread);
std::optional<int> prove(const Board<Bits256>& board, int size, int threshold, const ProofThread& thread);
std::optional<int> prove(const ReversiBoard<Bits64>& board, int size, int threshold,
                         const ProofThread& thread);
std::optional<int> prove(const ReversiBoard<Bits256>& board, int size, int threshold,
                         const ProofThread& thread);

// Calls `function` with a position's board, in the simplest type that follows its rules.
template <class Function>
auto with_board(const Position& position, Function function) {
  return with_layout(position.size(), [&]<class Bits>(Bits) {
    if (position.plays_as_othello()) return function(position.board<Bits>());
    return function(position.board<Bits, ReversiBoard<Bits>>());
  });
}

// A guess at the score from a search of `depth` moves, in units of kDisc. Without a guide it depends on
// nothing but its arguments.
int estimate(const Position& position, int depth, Guide* guide);

}  // namespace outflank::alphabeta
