#include "arena/grading.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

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

struct Answer {
  int exact = 0;                   // the position's score
  std::optional<int> move_score;   // of the player's move
  std::optional<double> estimate;  // the player's own idea of the score
};

Answer judge(const engine::LiveGame& problem, const engine::Decision& decision, engine::Player& perfect) {
  const std::optional<int> given = problem.record().start_score;
  if (given && problem.position().empties() > kMostEmptiesToSolveUnasked) return {*given, {}, decision.discs};
  const auto [best, chosen] = exact_scores(problem, decision.move, perfect);
  return {best, chosen, decision.discs};
}

// In the problems' order, so that the sums do not depend on the threads.
Grades grades_of(const std::vector<std::optional<Answer>>& answers) {
  Grades grades;
  int estimates = 0;
  double errors = 0;
  double products = 0;
  double squares = 0;
  for (const std::optional<Answer>& answer : answers) {
    if (!answer) continue;
    const auto& [exact, move_score, estimate] = *answer;
    ++grades.positions;
    if (move_score) {
      ++grades.moves;
      grades.best_moves += *move_score == exact ? 1 : 0;
      grades.results_kept += outcome(*move_score) == outcome(exact) ? 1 : 0;
      grades.discs_lost += exact - *move_score;
    }
    if (estimate) {
      ++estimates;
      errors += std::abs(*estimate - exact);
      products += *estimate * exact;
      squares += *estimate * *estimate;
    }
  }
  if (estimates > 0) grades.mean_disc_error = errors / estimates;
  if (squares > 0) grades.disc_slope = products / squares;
  return grades;
}

}  // namespace

std::optional<engine::LiveGame> problem_of(const records::Record& record, std::optional<int> empties) {
  engine::LiveGame game(
      records::Record{.start = record.start, .scores = record.scores, .start_score = record.start_score});
  for (const Move move : record.moves) {
    if (empties && game.position().empties() <= *empties) break;
    game.play(move);
  }
  game.pass_if_forced();
  if (game.position().is_over() || (empties && game.position().empties() > *empties)) return std::nullopt;
  if (game.record().moves.empty()) return game;
  if (record.start_score && record.moves.empty())  // the side that the score is for had to pass
    return engine::LiveGame(records::Record{.start = game.position(), .start_score = -*record.start_score});
  return engine::LiveGame(records::Record{.start = record.start, .moves = game.record().moves});
}

Grades grade(const engine::PlayerSpec& spec, const std::vector<engine::LiveGame>& problems,
             const GradingOptions& options, const Interrupt& interrupt) {
  std::vector<std::optional<Answer>> answers(problems.size());
  std::atomic<int> graded = 0;
  engine::Watchdog watchdog(interrupt, std::numeric_limits<double>::infinity(), [&] {
    if (options.progress) options.progress(graded);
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
      const engine::Decision decision = player->decide_one(problems[i], Random(options.seed).fork(i).next());
      const Answer answer = judge(problems[i], decision, *perfect);
      if (stop.raised()) return;
      answers[i] = answer;
      ++graded;
    }
  };
  std::string failure = run_workers(workers, watchdog, work);
  Grades grades = grades_of(answers);
  grades.failure = std::move(failure);
  return grades;
}

}  // namespace outflank::arena
