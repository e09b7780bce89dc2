#include "arena/grading.h"

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>

#include "arena/built_in.h"
#include "arena/workers.h"
#include "common/random.h"

namespace outflank {
namespace {

int outcome(int score) { return std::clamp(score, -1, 1); }

// The exact scores of the best move and of this one.
std::pair<int, int> exact_scores(const Table& problem, Move move, Player& perfect) {
  std::vector<ScoredMove> scores = problem.record().scores;
  if (scores.empty()) {
    const Decision best = perfect.decide_one(problem, 0);
    scores.push_back({best.move, static_cast<int>(*best.discs)});
  }
  if (std::ranges::count(scores, move, &ScoredMove::move) == 0) {
    const Decision reply = perfect.decide_one(Table(problem.position().after(move)), 0);
    scores.push_back({move, -static_cast<int>(*reply.discs)});
  }
  return {std::ranges::max(scores, {}, &ScoredMove::score).score,
          std::ranges::find(scores, move, &ScoredMove::move)->score};
}

}  // namespace

std::optional<Table> problem_of(const Record& record, std::optional<int> empties) {
  Table table(Record{.start = record.start, .scores = record.scores});
  for (const Move move : record.moves) {
    if (empties && table.position().empties() <= *empties) break;
    table.play(move);
  }
  table.pass_if_forced();
  if (table.position().is_over() || (empties && table.position().empties() > *empties)) return std::nullopt;
  if (table.record().moves.empty()) return table;
  return Table(Record{.start = record.start, .moves = table.record().moves});
}

Grades grade(const PlayerSpec& spec, const std::vector<Table>& problems, const GradingOptions& options,
             const Interrupt& interrupt) {
  Grades grades;
  std::mutex mutex;  // guards the grades
  Watchdog watchdog(interrupt, std::numeric_limits<double>::infinity(), [&] {
    const std::scoped_lock lock(mutex);
    if (options.progress) options.progress(grades.positions);
  });
  const Interrupt& stop = watchdog.interrupt();
  const int count = static_cast<int>(problems.size());
  const int workers = std::clamp(count, 1, spec.usable_threads(options.threads));
  std::atomic<int> next = 0;

  const auto work = [&] {
    const auto player = spec.make(problems.front().position().game(), 1, stop);
    const auto perfect = perfect_player(std::max(1, options.threads / workers), stop);
    for (int i = next++; i < count; i = next++) {
      player->new_game(0);
      const Move move = player->decide_one(problems[i], Random(options.seed).fork(i).next()).move;
      const auto [best, chosen] = exact_scores(problems[i], move, *perfect);
      if (stop.raised()) return;
      const std::scoped_lock lock(mutex);
      ++grades.positions;
      grades.best_moves += chosen == best ? 1 : 0;
      grades.results_kept += outcome(chosen) == outcome(best) ? 1 : 0;
      grades.discs_lost += best - chosen;
    }
  };
  std::string failure = run_workers(workers, watchdog, work);
  const std::scoped_lock lock(mutex);
  grades.failure = std::move(failure);
  return grades;
}

}  // namespace outflank
