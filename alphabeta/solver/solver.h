#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>

#include "common/interrupt.h"
#include "common/thread_pool.h"
#include "rules/position.h"

namespace outflank::alphabeta {

struct Team;

struct Solution {
  int score = 0;      // the final margin under perfect play, for the side to move; empties go to the winner
  Move move = kPass;  // a best move; kPass if there is none to make, the game's end included
  std::uint64_t nodes = 0;
};

// How far a solve has got.
struct SolverProgress {
  int lower = 0;      // the score is known to lie from here
  int upper = 0;      // to here
  Move move = kPass;  // the move being tested, in solve()
  int target = 0;     // for whether it scores at least this
  std::uint64_t nodes = 0;
};

struct SolverOptions {
  int threads = 1;
  int table_megabytes = 16;  // 1 is enough up to 14 empties; deep positions gain from 256 and more
  const Interrupt* interrupt = nullptr;

  // Called on the caller's thread, every millisecond or so.
  std::function<void(const SolverProgress&)> on_progress;
};

// Thrown by a solve that its Interrupt cut short. The solver can be used again.
class SolveInterrupted : public std::runtime_error {
 public:
  SolveInterrupted() : std::runtime_error("the solver was interrupted") {}
};

// Throws InputError for Royal Reversi, as the solver does.
void check_solvable(const Position& position);

// Perfect play on any size of board, for one caller at a time. Keep one for many positions: what it proves
// stays in its table. Scores and moves depend on the position alone; only node counts depend on the threads
// and on what was solved before.
class Solver {
 public:
  explicit Solver(SolverOptions options = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  Solution solve(const Position& position);

  // The score alone. It allocates nothing.
  int score(const Position& position);

  // Whether the score is at least `target`, which is quicker to find than the score.
  bool reaches(const Position& position, int target);

  // The nodes that the latest call searched.
  [[nodiscard]] std::uint64_t nodes() const;

 private:
  void begin(const Position& position);
  int bound(const Position& position, int bar);
  void poll();

  // Narrows the score down from a guess, by calls of bound_for(bar).
  template <class Bound>
  int converge(int guess, Bound bound_for);

  SolverOptions options_;
  std::unique_ptr<Team> team_;
  std::unique_ptr<ThreadPool> pool_;
  SolverProgress progress_;
};

}  // namespace outflank::alphabeta
