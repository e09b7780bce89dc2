#pragma once

#include "training/checkpoint/run_directory.h"
#include "training/cluster/coordinator.h"
#include "training/rating.h"
#include "training/reporter.h"
#include "training/schedule.h"
#include "training/train.h"

namespace outflank::training {

// The AlphaZero loop (Silver et al., 2018), in short rounds: every thread plays, the finished games join the
// replay window in order, and every thread learns. A GPU learns from one round while the next is played.
//
// The trainer makes the decisions, and the coordinator does the work, on one rank or many.
class Trainer {
 public:
  struct Parts {
    RunDirectory& directory;
    RunState& state;
    Coordinator& coordinator;
    Reporter& reporter;
    ThreadPool& pool;
  };

  // The clock gives the run's seconds, resumes included.
  Trainer(const RunConfig& config, const Parts& parts, Clock clock, const Interrupt& interrupt);

  // Until the budget is spent or the interrupt is raised. The run is then saved.
  RunSummary run();

 private:
  void run_round();
  void play();
  void learn_what_is_owed();
  void learn();
  RunSummary stop();

  [[nodiscard]] RunRater::Context rater_context();
  void rate();

  void save(bool last);
  void tick();

  // Does `work`, and tells the reporter how well it used the threads.
  void measured(const std::function<void()>& work);

  [[nodiscard]] bool must_stop() const { return interrupt_.raised() || budget_.is_finished(totals_); }
  [[nodiscard]] bool learns_during_play() const {
    return budget_.has_self_play() && !coordinator_.device().is_cpu();
  }

  const RunConfig& config_;
  Budget budget_;
  RunDirectory& directory_;
  RunState& state_;
  report::Totals& totals_;
  Coordinator& coordinator_;
  Reporter& reporter_;
  ThreadPool& pool_;
  Clock clock_;
  const Interrupt& interrupt_;
  double saved_at_;  // in the run's seconds
  RunRater rater_;
};

}  // namespace outflank::training
