#include "training/schedule.h"

#include <algorithm>
#include <cmath>

#include "model/architecture.h"

namespace outflank::training {
namespace {

double training_seconds(const StopOptions& stop) {
  return stop.seconds - std::min(closing_seconds(stop.seconds), stop.seconds / 10);
}

bool played_out(const RunConfig& config, const report::Totals& totals) {
  return config.stop.games > 0 && totals.games >= config.stop.games;
}

// Signals, saves and the clock are attended to between rounds, so a round should last about a second.
int moves_per_round(const RunConfig& config) {
  if (config.selfplay.moves_per_round > 0) return config.selfplay.moves_per_round;
  constexpr double kPatternSimulationsPerRound = 3.2e6;  // for each thread, on 8x8
  const double cost =
      config.model.architecture().relative_cost() * std::max(1.0, config.game.squares() / 64.0);
  const double per_move = cost * config.selfplay.games_per_thread * config.search.simulations;
  return static_cast<int>(
      std::clamp<double>(kPatternSimulationsPerRound / per_move, 1, config.game.squares()));
}

}  // namespace

double closing_seconds(double seconds) { return std::clamp(seconds / 200, 1.5, 20.0); }

double budget_spent(const RunConfig& config, const report::Totals& totals) {
  if (config.stop.games > 0) {
    // A game counts once it has been learned from, so that the schedule moves on during a spell of learning
    // too.
    const double drawn = static_cast<double>(totals.steps) * config.learner.batch_size;
    const double learned = static_cast<double>(totals.games) * drawn /
                           std::max(1.0, drawn + std::max(0.0, totals.examples_owed));
    return std::min(1.0, learned / static_cast<double>(config.stop.games));
  }
  return config.stop.seconds > 0 ? std::min(1.0, totals.seconds / training_seconds(config.stop)) : 0;
}

bool out_of_time(const RunConfig& config, const report::Totals& totals) {
  return config.stop.seconds > 0 && totals.seconds >= training_seconds(config.stop);
}

bool owes_a_step(const RunConfig& config, const report::Totals& totals) {
  return played_out(config, totals) ? totals.examples_owed > 0
                                    : totals.examples_owed >= config.learner.batch_size;
}

bool is_finished(const RunConfig& config, const report::Totals& totals) {
  return out_of_time(config, totals) || (played_out(config, totals) && !owes_a_step(config, totals));
}

selfplay::SelfPlay::Plan plan_round(const RunConfig& config, const report::Totals& totals) {
  const int last = config.search.simulations;
  const bool rises =
      config.search.first_simulations > 0 && (config.stop.games > 0 || config.stop.seconds > 0);
  const int first = rises ? std::clamp(config.search.first_simulations, 2, last) : last;
  const auto simulations =
      static_cast<int>(std::lround(std::lerp(first, last, budget_spent(config, totals))));
  return {moves_per_round(config), simulations, config.stop.games};
}

}  // namespace outflank::training
