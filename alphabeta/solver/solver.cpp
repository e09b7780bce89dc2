#include "alphabeta/solver/solver.h"

#include <algorithm>
#include <vector>

#include "alphabeta/solver/proof.h"
#include "common/error.h"
#include "common/thread_pool.h"

namespace outflank::alphabeta {
namespace {

// Waking the other threads takes longer than a smaller proof.
constexpr int kParallelEmpties = 14;

// A good first guess saves whole proofs, so it is worth a small part of one.
int guess_score(const Position& position, Guide* guide) {
  const bool narrow = words_for(position.size()) == 1;
  // It cannot be interrupted.
  const int depth = guide != nullptr ? std::clamp(position.empties() - 10, 0, narrow ? 16 : 8)
                                     : std::clamp((position.empties() - 6) / 2, 0, narrow ? 8 : 3);
  return estimate(position, depth, guide);
}

struct Candidate {
  Move move;
  Position next;
  int guess;
  int upper;  // the move is known to score no more than this
};

// The moves, likeliest first, without those that mirror an earlier one.
std::vector<Candidate> candidates_for(const Position& position, Guide* guide) {
  std::vector<Move> moves = position.legal_moves();
  if (moves.empty()) moves = {kPass};
  for (int symmetry = 1; symmetry < kSymmetries; ++symmetry) {
    if (position.transformed(symmetry) != position) continue;
    std::erase_if(moves, [&](Move move) { return transform(move, symmetry, position.size()) < move; });
  }
  std::vector<Candidate> candidates;
  for (const Move move : moves) {
    const Position next = position.after(move);
    candidates.push_back({move, next, -guess_score(next, guide), position.size() * position.size()});
  }
  std::ranges::sort(candidates, {}, [](const Candidate& each) { return std::pair(-each.guess, each.move); });
  return candidates;
}

}  // namespace

void check_solvable(const Position& position) {
  if (!position.traits().has_solver)
    throw InputError("the solver plays othello and reversi, not " + position.game().name());
}

Solver::Solver(SolverOptions options)
    : options_(std::move(options)),
      shared_(std::make_unique<SharedSearch>(static_cast<std::size_t>(options_.table_megabytes) << 20)),
      pool_(options_.threads > 1 ? std::make_unique<ThreadPool>(options_.threads) : nullptr),
      guides_(std::max(options_.threads, 1)) {
  for (int thread = 0; options_.guides && thread < guides_.size(); ++thread)
    guides_[thread] = options_.guides(thread);
}

Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Solution Solver::solve(const Position& position) {
  begin(position);
  return find_best(position);
}

Solution Solver::solve_wld(const Position& position) {
  begin(position);
  progress_ = {.lower = -2, .upper = 2};  // the narrowest loss and win
  Solution solution = find_best(position);
  solution.score = std::clamp(solution.score, -1, 1);
  return solution;
}

Solution Solver::find_best(const Position& position) {
  if (position.is_over()) return {position.margin(position.to_move()), kPass, 0};

  // The order never changes, so the move left at the end is the first of the best, whatever the thresholds
  // were.
  std::vector<Candidate> candidates = candidates_for(position, guides_[0].get());
  Move best = candidates.front().move;
  const int score = converge(candidates.front().guess, [&](int threshold) {
    for (Candidate& candidate : candidates) {
      if (candidate.upper < threshold) continue;
      progress_.move = candidate.move;
      const int result = -bound(candidate.next, -threshold);
      if (result > threshold) {
        best = candidate.move;
        return result;
      }
      candidate.upper = result;
    }
    return std::ranges::max_element(candidates, {}, &Candidate::upper)->upper;
  });
  return {score, best, nodes()};
}

int Solver::score(const Position& position, std::optional<int> guess) {
  begin(position);
  return converge(guess ? *guess * kDisc : guess_score(position, guides_[0].get()),
                  [&](int threshold) { return bound(position, threshold); });
}

std::vector<Move> Solver::best_line(Position position, int score) {
  constexpr int kQuickEmpties = 12;
  std::vector<Move> line;
  for (; !position.is_over(); score = -score) {
    const std::optional<TableEntry> known = with_board(
        position, [&](const auto& board) { return shared_->table.find(table_key(board, position.size())); });
    if (position.must_pass()) {
      line.push_back(kPass);
    } else if (known && known->lower == score && score > -position.size() * position.size()) {
      line.push_back(square_of(known->bit, position.size()));
    } else if (position.empties() <= kQuickEmpties) {
      line.push_back(solve(position).move);
    } else {
      break;
    }
    position.play(line.back());
  }
  return line;
}

bool Solver::reaches(const Position& position, int target) {
  begin(position);
  progress_.target = target;
  const int threshold = (target - 1) | 1;
  if (threshold < progress_.lower || threshold > progress_.upper) return threshold < progress_.lower;
  return bound(position, threshold) > threshold;
}

std::uint64_t Solver::nodes() const { return shared_->nodes; }
std::uint64_t Solver::total_nodes() const { return earlier_nodes_ + nodes(); }

void Solver::begin(const Position& position) {
  check_solvable(position);
  const int squares = position.size() * position.size();
  progress_ = {.lower = -squares, .upper = squares};
  earlier_nodes_ += shared_->nodes.exchange(0, std::memory_order_relaxed);
  shared_->table.grow_older();
  shared_->poll = [this] { poll(); };
}

// This is Plaat's MTD(f): each threshold is set a little beyond the last bound. Stepping over one score saves
// more proofs than it wastes.
template <class Bound>
int Solver::converge(int guess, Bound bound_for) {
  int threshold = guess / kDisc | 1;
  while (progress_.lower < progress_.upper) {
    threshold = std::clamp(threshold, progress_.lower + 1, progress_.upper - 1);
    progress_.target = threshold + 1;
    const int result = bound_for(threshold);
    (result > threshold ? progress_.lower : progress_.upper) = result;
    threshold = result > threshold ? result + 3 : result - 3;
  }
  return progress_.lower;
}

int Solver::bound(const Position& position, int threshold) {
  shared_->stop.store(false, std::memory_order_relaxed);
  shared_->parallel = pool_ && position.empties() >= kParallelEmpties;
  const auto prove_on = [&](int thread) {
    return with_board(position, [&](const auto& board) {
      return prove(board, position.size(), threshold, {*shared_, thread == 0, guides_[thread].get()});
    });
  };
  std::optional<int> answer;
  if (shared_->parallel) {
    pool_->run(pool_->size(), [&](int, int thread) {
      try {
        const std::optional<int> result = prove_on(thread);
        if (!shared_->stop.exchange(true)) answer = result;
      } catch (...) {  // from on_progress
        shared_->stop = true;
        throw;
      }
    });
  } else {
    answer = prove_on(0);
  }
  if (!answer) throw SolveInterrupted();
  return *answer;
}

void Solver::poll() {
  progress_.nodes = nodes();
  if (options_.on_progress) options_.on_progress(progress_);
  if (options_.interrupt != nullptr && options_.interrupt->raised()) shared_->stop = true;
}

}  // namespace outflank::alphabeta
