#include "alphabeta/solver/solver.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "alphabeta/solver/baseline_guide.h"
#include "alphabeta/solver/proof.h"
#include "common/error.h"

namespace outflank::alphabeta {
namespace {

// Waking the other threads takes longer than a smaller proof.
constexpr int kParallelEmpties = 14;

struct Candidate {
  Move move;
  Position next;
  int guess;
  int upper;  // the move is known to score no more than this
};

// The moves, or a pass, without those that mirror an earlier one.
std::vector<Move> distinct_moves(const Position& position) {
  std::vector<Move> moves = position.legal_moves();
  if (moves.empty()) return {kPass};
  for (int symmetry = 1; symmetry < kSymmetries; ++symmetry) {
    if (position.transformed(symmetry) != position) continue;
    std::erase_if(moves, [&](Move move) { return transform(move, symmetry, position.size()) < move; });
  }
  return moves;
}

}  // namespace

void check_solvable(const Position& position) {
  if (!position.traits().has_solver)
    throw InputError("the solver plays othello and reversi, not " + position.game().name());
}

Solver::Solver(SolverOptions options)
    : options_(std::move(options)),
      own_team_(std::make_unique<Team>(options_.threads)),
      team_(own_team_.get()),
      table_(std::make_unique<TranspositionTable>(static_cast<std::size_t>(options_.table_megabytes) << 20)),
      answers_(team_->size()) {}

Solver::Solver(Team& team, std::size_t table_bytes, GuideFactory guides)
    : options_{.guides = std::move(guides)},
      team_(&team),
      table_(std::make_unique<TranspositionTable>(table_bytes)),
      answers_(team.size()) {}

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
  std::vector<Candidate> candidates;
  for (const Move move : distinct_moves(position)) {
    const Position next = position.after(move);
    progress_.move = move;
    candidates.push_back({move, next, -guess_score(next), position.size() * position.size()});
  }
  std::ranges::sort(candidates, {}, [](const Candidate& each) { return std::pair(-each.guess, each.move); });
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
  return converge(guess ? *guess * kDisc : guess_score(position),
                  [&](int threshold) { return bound(position, threshold); });
}

std::vector<Move> Solver::best_line(Position position, int score) {
  constexpr int kQuickEmpties = 12;
  std::vector<Move> line;
  for (; !position.is_over(); score = -score) {
    const std::optional<TableEntry> known = with_board(
        position, [&](const auto& board) { return table_->find(table_key(board, position.size())); });
    if (position.must_pass()) {
      line.push_back(kPass);
    } else if (known && known->lower == score) {
      line.push_back(square_of(known->bit, position.size()));
    } else if (position.empties() <= kQuickEmpties) {
      try {
        line.push_back(solve(position).move);
      } catch (const SolveInterrupted&) {
        break;
      }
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

std::uint64_t Solver::nodes() const { return total_nodes() - earlier_nodes_; }
std::uint64_t Solver::total_nodes() const { return team_->nodes(); }

void Solver::begin(const Position& position) {
  check_solvable(position);
  const int size = position.size();
  progress_ = {.lower = -size * size, .upper = size * size};
  earlier_nodes_ = total_nodes();
  table_->new_generation();
  if (own_team_) own_team_->set_limits([this] { return must_stop(); });
  if (std::exchange(guided_size_, size) == size) return;
  guides_.clear();
  for (int number = 0; number < team_->size(); ++number) {
    SearchThread& thread = team_->thread(number);
    guides_.push_back(options_.guides ? options_.guides(thread) : baseline_guide(size, thread));
  }
}

template <class Search>
int Solver::first_answer(const Position& position, const Search& search) {
  const std::optional<int> finisher =
      team_->run(position.empties() >= kParallelEmpties,
                 [&](SearchThread& thread) { answers_[thread.number()] = search(thread); });
  if (!finisher) throw SolveInterrupted();
  return answers_[*finisher];
}

int Solver::guess_score(const Position& position) {
  const Board<Bits256> board =
      with_layout(position.size(), [&]<class Bits>(Bits) { return widened_board(position.board<Bits>()); });
  const int most = kDisc * position.size() * position.size();
  return first_answer(position, [&](SearchThread& thread) {
    Guide& guide = *guides_[thread.number()];
    return std::clamp(guide.estimate(board, guide.guessing_depth(position.empties()), -most, most), -most,
                      most);
  });
}

// This is Plaat's MTD(f): each threshold is set just beyond the last bound.
template <class Bound>
int Solver::converge(int guess, Bound bound_for) {
  int threshold = guess / kDisc | 1;
  while (progress_.lower < progress_.upper) {
    threshold = std::clamp(threshold, progress_.lower + 1, progress_.upper - 1);
    progress_.target = threshold + 1;
    const int result = bound_for(threshold);
    (result > threshold ? progress_.lower : progress_.upper) = result;
    threshold = result > threshold ? result + 1 : result - 1;
  }
  return progress_.lower;
}

int Solver::bound(const Position& position, int threshold) {
  return first_answer(position, [&](SearchThread& thread) {
    return with_board(position, [&](const auto& board) {
      return prove(board, position.size(), threshold, {thread, table_.get(), guides_[thread.number()].get()});
    });
  });
}

bool Solver::must_stop() {
  progress_.nodes = nodes();
  if (options_.on_progress) options_.on_progress(progress_);
  return options_.interrupt != nullptr && options_.interrupt->raised();
}

}  // namespace outflank::alphabeta
