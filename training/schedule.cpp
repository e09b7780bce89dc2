#include "training/schedule.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "model/architecture.h"
#include "training/rating.h"

namespace outflank::training {

double closing_seconds(double seconds) { return std::clamp(seconds / 200, 1.5, 20.0); }

Budget::Budget(const StopOptions& stop, int batch_size, double data_share, double rating_seconds)
    : stop_(stop), examples_per_step_(batch_size * (1 - data_share)), rating_seconds_(rating_seconds) {
  if (!has_self_play()) stop_.games = 0;
}

double Budget::training_seconds() const {
  return stop_.seconds - std::min(closing_seconds(stop_.seconds), stop_.seconds / 10) - rating_seconds_;
}

bool Budget::played_out(const report::Totals& totals) const {
  return stop_.games > 0 && totals.games >= stop_.games;
}

double Budget::spent(const report::Totals& totals) const {
  const double by_clock = stop_.seconds > 0 ? std::min(1.0, totals.seconds / training_seconds()) : 0;
  if (!is_counted()) return by_clock;
  const auto part = [](double done, std::int64_t limit) {
    return limit > 0 ? std::min(1.0, done / static_cast<double>(limit)) : 0;
  };
  // A game counts once it has been learned from, so that the schedules move on between steps too.
  const auto steps = static_cast<double>(totals.steps);
  const double drawn = steps * examples_per_step_;
  const double games_learned =
      static_cast<double>(totals.games) * drawn / std::max(1.0, drawn + std::max(0.0, totals.examples_owed));
  return std::max({part(games_learned, stop_.games), part(steps, stop_.steps), 2 * by_clock - 1});
}

double Budget::shown(const report::Totals& totals) const {
  const double by_clock = stop_.seconds > 0 ? totals.seconds / stop_.seconds : -1;
  return is_counted() ? std::max(by_clock, spent(totals)) : by_clock;
}

double Budget::seconds_left(const report::Totals& totals) const {
  return stop_.seconds > 0 ? training_seconds() - totals.seconds : std::numeric_limits<double>::infinity();
}

bool Budget::owes_a_step(const report::Totals& totals) const {
  constexpr int kStepsWithoutPlay = 32;
  if (!has_self_play()) return totals.steps % kStepsWithoutPlay != 0;
  return played_out(totals) ? totals.examples_owed > 0 : totals.examples_owed >= examples_per_step_;
}

bool Budget::is_finished(const report::Totals& totals) const {
  return seconds_left(totals) <= 0 || (stop_.steps > 0 && totals.steps >= stop_.steps) ||
         (played_out(totals) && !owes_a_step(totals));
}

Budget budget_of(const RunConfig& config) {
  return {config.stop, config.learner.batch_size, config.data.batch_share(),
          final_rating_seconds(config.ladder, config.stop.seconds)};
}

int simulations_at(const mcts::SearchOptions& search, const Budget& budget, const report::Totals& totals) {
  const int last = search.simulations;
  const bool rises = search.first_simulations > 0 && budget.has_limit();
  const int first = rises ? std::clamp(search.first_simulations, 2, last) : last;
  return static_cast<int>(std::lround(std::lerp(first, last, budget.spent(totals))));
}

float rate_factor_at(const model::LearnerOptions& learner, const WarmUp& warm_up, const Budget& budget,
                     const report::Totals& totals) {
  constexpr float kRisePerStep = 0.005F;
  const float ceiling = warm_up.factor + kRisePerStep * static_cast<float>(totals.steps + 1 - warm_up.step);
  return std::min(ceiling, learner.rate_factor(totals.steps, budget.spent(totals)));
}

bool teacher_plays(const TeacherOptions& teacher, const Budget& budget, const report::Totals& totals) {
  constexpr double kGamesOfAnEndlessRun = 100'000;
  const double spent =
      budget.has_limit() ? budget.spent(totals) : static_cast<double>(totals.games) / kGamesOfAnEndlessRun;
  return teacher.share == 1 || spent < teacher.share;
}

// Saves, reports and learning come between rounds, so a round should last about a second.
int moves_per_round(const selfplay::SelfPlayOptions& selfplay, int simulations, const Game& game,
                    const model::ModelOptions& network) {
  if (selfplay.moves_per_round > 0) return selfplay.moves_per_round;
  constexpr double kPatternSimulationsPerRound = 3.2e6;  // for each thread, on 8x8
  const double cost = network.architecture().relative_cost() * std::max(1.0, game.squares() / 64.0);
  const double per_move = cost * selfplay.games_per_thread * simulations;
  return static_cast<int>(std::clamp<double>(kPatternSimulationsPerRound / per_move, 1, game.squares()));
}

}  // namespace outflank::training
