#include "arena/grading.h"

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>

#include "arena/workers.h"
#include "common/random.h"

namespace outflank::arena {
namespace {

int outcome(int score) { return std::clamp(score, -1, 1); }

// The exact scores of the best move and of this one.
std::pair<int, int> exact_scores(const engine::LiveGame& problem, Move move, engine::Player& perfect) {
  std::vector<records::ScoredMove> scores = problem.record().scores;
  if (scores.empty()) {
    const engine::Decision best = perfect.decide_one(problem, 0);
    scores.push_back({best.move, static_cast<int>(*best.discs)});
  }
  if (std::ranges::count(scores, move, &records::ScoredMove::move) == 0) {
    const engine::Decision reply = perfect.decide_one(engine::LiveGame(problem.position().after(move)), 0);
    scores.push_back({move, -static_cast<int>(*reply.discs)});
  }
  return {std::ranges::max(scores, {}, &records::ScoredMove::score).score,
          std::ranges::find(scores, move, &records::ScoredMove::move)->score};
}

}  // namespace

std::optional<engine::LiveGame> problem_of(const records::Record& record, std::optional<int> empties) {
  engine::LiveGame game(records::Record{.start = record.start, .scores = record.scores});
  for (const Move move : record.moves) {
    if (empties && game.position().empties() <= *empties) break;
    game.play(move);
  }
  game.pass_if_forced();
  if (game.position().is_over() || (empties && game.position().empties() > *empties)) return std::nullopt;
  if (game.record().moves.empty()) return game;
  return engine::LiveGame(records::Record{.start = record.start, .moves = game.record().moves});
}

Grades grade(const engine::PlayerSpec& spec, const std::vector<engine::LiveGame>& problems,
             const GradingOptions& options, const Interrupt& interrupt) {
  Grades grades;
  std::mutex mutex;  // guards the grades
  engine::Watchdog watchdog(interrupt, std::numeric_limits<double>::infinity(), [&] {
    const std::scoped_lock lock(mutex);
    if (options.progress) options.progress(grades.positions);
  });
  const Interrupt& stop = watchdog.interrupt();
  const int count = static_cast<int>(problems.size());
  const int workers = std::clamp(count, 1, spec.usable_threads(options.threads));
  std::atomic<int> next = 0;

  const auto work = [&] {
    const auto player = spec.make(problems.front().position().game(), 1, stop);
    const auto perfect =
        engine::PlayerSpec::parse("perfect").make(Game(), std::max(1, options.threads / workers), stop);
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

}  // namespace outflank::arena
