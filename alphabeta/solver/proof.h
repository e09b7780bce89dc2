#pragma once

// The solver asks one kind of question: is the score above or below a bar? Scores are even and bars are odd,
// so there are no ties, and the opponent's bar is the mover's negated. The answer is a bound: a score that
// the mover can reach, if it is above the bar, or cannot exceed, if it is below.

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>

#include "alphabeta/table.h"
#include "rules/position.h"

namespace outflank::alphabeta {

// What the threads that work on one question share.
struct Team {
  explicit Team(std::size_t table_bytes) : table(table_bytes) {}

  TranspositionTable table;
  bool parallel = false;
  std::function<void()> poll;      // the leading thread calls this every millisecond or so
  std::atomic<bool> stop = false;  // the question is answered, or no longer wanted
  alignas(64) std::atomic<std::uint64_t> nodes = 0;

  // The keys of boards that some thread is searching. It is only a hint, so collisions do no harm.
  alignas(64) std::array<std::atomic<std::uint32_t>, 4096> busy{};
};

// One thread's answer, or nothing if the team was stopped first.
std::optional<int> prove(const Position& position, int bar, Team& team, bool leader);

// A guess at the score from a search of `depth` moves, in the units of evaluate(). It uses no table, so it
// depends on nothing but its arguments.
int estimate(const Position& position, int depth);

}  // namespace outflank::alphabeta
