#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "alphabeta/guide.h"
#include "common/interrupt.h"
#include "rules/position.h"

namespace outflank::alphabeta {

class Team;
class TranspositionTable;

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
  GuideFactory guides;  // to order moves with a network; see network_guides()
};

// Thrown by a solve that its Interrupt cut short. The solver can be used again.
class SolveInterrupted : public std::runtime_error {
 public:
  SolveInterrupted() : std::runtime_error("the solver was interrupted") {}
};

// Throws InputError for Royal Reversi, as the solver does.
void check_solvable(const Position& position);

// Perfect play on any size of board, for one caller at a time. Keep one for many positions: what it proves
// stays in its table. Scores depend on the position alone, and so do moves unless there are guides. Node
// counts also depend on the threads and on what was solved before.
class Solver {
 public:
  explicit Solver(SolverOptions options = {});

  // A solver that is part of another search, whose threads and limits it takes. The team must outlive it.
  Solver(Team& team, std::size_t table_bytes, GuideFactory guides);

  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  Solution solve(const Position& position);

  // Quicker: the score is only +1 for a win, 0 for a draw or -1 for a loss, and the move keeps that result.
  Solution solve_wld(const Position& position);

  // The score alone. It allocates nothing. A good guess saves time.
  int score(const Position& position, std::optional<int> guess = std::nullopt);

  // Perfect play from a position that has just been given this score, passes included. It stops early where
  // the table no longer holds the way and finding it again would take long, or is interrupted.
  std::vector<Move> best_line(Position position, int score);

  // Whether the score is at least `target`, which is quicker to find than the score.
  bool reaches(const Position& position, int target);

  // The nodes that the latest call has searched, and all calls.
  [[nodiscard]] std::uint64_t nodes() const;
  [[nodiscard]] std::uint64_t total_nodes() const;

 private:
  void begin(const Position& position);
  Solution find_best(const Position& position);
  int guess_score(const Position& position);
  int bound(const Position& position, int threshold);
  bool must_stop();

  // Runs search(SearchThread&) on the threads that the position is worth, and returns the first answer.
  template <class Search>
  int first_answer(const Position& position, const Search& search);

  // Narrows the score down from a guess, by calls of bound_for(threshold).
  template <class Bound>
  int converge(int guess, Bound bound_for);

  SolverOptions options_;
  std::unique_ptr<Team> own_team_;
  Team* team_;
  std::unique_ptr<TranspositionTable> table_;
  std::vector<std::unique_ptr<Guide>> guides_;  // for each thread
  int guided_size_ = 0;                         // of the board that they are for
  std::vector<int> answers_;                    // of each thread
  SolverProgress progress_;
  std::uint64_t earlier_nodes_ = 0;
};

}  // namespace outflank::alphabeta
