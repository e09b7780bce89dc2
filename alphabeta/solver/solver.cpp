#include "alphabeta/solver/solver.h"

#include <algorithm>
#include <vector>

#include "alphabeta/baseline/evaluation.h"
#include "alphabeta/solver/proof.h"
#include "common/error.h"
#include "common/thread_pool.h"

namespace outflank::alphabeta {
namespace {

// Waking the other threads takes longer than a smaller proof.
constexpr int kParallelEmpties = 14;

// A good first guess saves whole proofs, so it is worth a small part of one.
int guess_depth(const Position& position) {
  const int deepest = words_for(position.size()) == 1 ? 8 : 3;  // it cannot be interrupted
  return std::clamp((position.empties() - 6) / 2, 0, deepest);
}

struct Candidate {
  Move move;
  Position next;
  int guess;
  int upper;  // the move is known to score no more than this
};

// The moves, likeliest first, without those that mirror an earlier one.
std::vector<Candidate> candidates_for(const Position& position) {
  std::vector<Move> moves = position.legal_moves();
  if (moves.empty()) moves = {kPass};
  for (int symmetry = 1; symmetry < kSymmetries; ++symmetry) {
    if (position.transformed(symmetry) != position) continue;
    std::erase_if(moves, [&](Move move) { return transform(move, symmetry, position.size()) < move; });
  }
  std::vector<Candidate> candidates;
  for (const Move move : moves) {
    const Position next = position.after(move);
    candidates.push_back({move, next, -estimate(next, guess_depth(next)), position.size() * position.size()});
  }
  std::ranges::sort(candidates, {}, [](const Candidate& each) { return std::pair(-each.guess, each.move); });
  return candidates;
}

}  // namespace

void check_solvable(const Position& position) {
  if (position.is_royal())
    throw InputError("the solver plays othello and reversi, not " + position.game().name());
}

Solver::Solver(SolverOptions options)
    : options_(std::move(options)),
      team_(std::make_unique<Team>(static_cast<std::size_t>(options_.table_megabytes) << 20)),
      pool_(options_.threads > 1 ? std::make_unique<ThreadPool>(options_.threads) : nullptr) {}

Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Solution Solver::solve(const Position& position) {
  begin(position);
  if (position.is_over()) return {position.margin(position.to_move()), kPass, 0};

  // The order never changes, so the move left at the end is the first of the best, whatever the bars were.
  std::vector<Candidate> candidates = candidates_for(position);
  Move best = candidates.front().move;
  const int score = converge(candidates.front().guess, [&](int bar) {
    for (Candidate& candidate : candidates) {
      if (candidate.upper < bar) continue;
      progress_.move = candidate.move;
      const int result = -bound(candidate.next, -bar);
      if (result > bar) {
        best = candidate.move;
        return result;
      }
      candidate.upper = result;
    }
    return std::ranges::max_element(candidates, {}, &Candidate::upper)->upper;
  });
  return {score, best, nodes()};
}

int Solver::score(const Position& position) {
  begin(position);
  return converge(estimate(position, guess_depth(position)), [&](int bar) { return bound(position, bar); });
}

bool Solver::reaches(const Position& position, int target) {
  begin(position);
  progress_.target = target;
  const int bar = (target - 1) | 1;
  if (bar < progress_.lower || bar > progress_.upper) return bar < progress_.lower;
  return bound(position, bar) > bar;
}

std::uint64_t Solver::nodes() const { return team_->nodes; }

void Solver::begin(const Position& position) {
  check_solvable(position);
  const int squares = position.size() * position.size();
  progress_ = {.lower = -squares, .upper = squares};
  team_->nodes.store(0, std::memory_order_relaxed);
  team_->table.grow_older();
  team_->poll = [this] { poll(); };
}

// This is Plaat's MTD(f): each bar is set a little beyond the last bound. Stepping over one score saves more
// proofs than it wastes.
template <class Bound>
int Solver::converge(int guess, Bound bound_for) {
  int bar = guess / kDisc | 1;
  while (progress_.lower < progress_.upper) {
    bar = std::clamp(bar, progress_.lower + 1, progress_.upper - 1);
    progress_.target = bar + 1;
    const int result = bound_for(bar);
    (result > bar ? progress_.lower : progress_.upper) = result;
    bar = result > bar ? result + 3 : result - 3;
  }
  return progress_.lower;
}

int Solver::bound(const Position& position, int bar) {
  team_->stop.store(false, std::memory_order_relaxed);
  team_->parallel = pool_ && position.empties() >= kParallelEmpties;
  std::optional<int> answer;
  if (team_->parallel) {
    pool_->run(pool_->size(), [&](int, int thread) {
      try {
        const std::optional<int> result = prove(position, bar, *team_, thread == 0);
        if (!team_->stop.exchange(true)) answer = result;
      } catch (...) {  // from on_progress
        team_->stop = true;
        throw;
      }
    });
  } else {
    answer = prove(position, bar, *team_, true);
  }
  if (!answer) throw SolveInterrupted();
  return *answer;
}

void Solver::poll() {
  progress_.nodes = nodes();
  if (options_.on_progress) options_.on_progress(progress_);
  if (options_.interrupt != nullptr && options_.interrupt->raised()) team_->stop = true;
}

}  // namespace outflank::alphabeta
