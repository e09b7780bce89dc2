#pragma once

// A run's budget, and the schedules that follow it.

#include "report/run_data.h"
#include "training/checkpoint/loop_state.h"
#include "training/config/config.h"

namespace outflank::training {

// The time set aside for the closing match of a run that lasts `seconds`.
double closing_seconds(double seconds);

// When a run ends, and how it divides its work between self-play and learning.
class Budget {
 public:
  // `data_share` is the part of each batch that comes from files. Training ends `rating_seconds` sooner,
  // which leaves time for the final rating.
  Budget(const StopOptions& stop, int batch_size, double data_share, double rating_seconds = 0);

  [[nodiscard]] bool has_self_play() const { return examples_per_step_ > 0; }
  [[nodiscard]] bool has_limit() const { return stop_.seconds > 0 || is_counted(); }
  [[nodiscard]] std::int64_t game_limit() const { return stop_.games; }

  // The self-play examples that a step draws.
  [[nodiscard]] double examples_per_step() const { return examples_per_step_; }

  // How much is spent, from 0 to 1: what the schedules follow. With a limit on games or steps, the clock
  // counts only in the second half of its time, and then only if it is the nearer limit. With no limit at all
  // it stays at 0.
  [[nodiscard]] double spent(const report::Totals& totals) const;

  // The same for a progress bar, by whichever limit is nearest. Negative if there is none.
  [[nodiscard]] double shown(const report::Totals& totals) const;

  // Until training must end; infinite without a limit on time.
  [[nodiscard]] double seconds_left(const report::Totals& totals) const;

  // Whether the round's learning is unfinished. Once the last game is played, part of a batch counts. Without
  // self-play a round is a fixed number of steps.
  [[nodiscard]] bool owes_a_step(const report::Totals& totals) const;

  // Whether a limit has been reached. The last games may still have to be learned from.
  [[nodiscard]] bool is_used_up(const report::Totals& totals) const {
    return is_finished(totals) || played_out(totals);
  }

  [[nodiscard]] bool is_finished(const report::Totals& totals) const;

 private:
  [[nodiscard]] bool is_counted() const { return stop_.games > 0 || stop_.steps > 0; }
  [[nodiscard]] bool played_out(const report::Totals& totals) const;
  [[nodiscard]] double training_seconds() const;

  StopOptions stop_;
  double examples_per_step_;
  double rating_seconds_;
};

Budget budget_of(const RunConfig& config);

// The simulations for each move: they rise linearly over the budget.
int simulations_at(const mcts::SearchOptions& search, const Budget& budget, const report::Totals& totals);

// The factor on the learning rates for the next step: the learner's own schedule, under the warm-up's
// ceiling.
float rate_factor_at(const model::LearnerOptions& learner, const WarmUp& warm_up, const Budget& budget,
                     const report::Totals& totals);

// Whether the model that a run started from still plays its games.
bool teacher_plays(const TeacherOptions& teacher, const Budget& budget, const report::Totals& totals);

// The moves of each game in one round of self-play with this network.
int moves_per_round(const selfplay::SelfPlayOptions& selfplay, int simulations, const Game& game,
                    const model::ModelOptions& network);

}  // namespace outflank::training
