#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "common/progress.h"
#include "dataset/held_out.h"
#include "model/torch/learner.h"
#include "report/live_report.h"
#include "report/run_ratings.h"
#include "training/run_state.h"

namespace spdlog {
class logger;
}

namespace outflank::training {

// All that a run tells of itself: the log, the progress line, metrics.jsonl, the sample of games and the
// report's page.
class Reporter {
 public:
  struct Options {
    ReportOptions report;
    float peak_rate = 0;
    int threads = 1;
    bool self_play = true;
    std::function<dataset::HeldOutLoss()>
        held_out_loss;  // of the present weights; empty if nothing is held out
  };

  // It reads the state's totals and replay window, and keeps its `interval`.
  Reporter(std::filesystem::path directory, Options options, RunState& state);

  // To the log file and to standard error.
  void log(const std::string& message);

  // The totals do not count the round yet.
  void add_round(const selfplay::Round& round, double seconds);
  void add_step(const model::Losses& losses, float rate_factor, double seconds);
  void add_rating(const report::RunRatings::Point& rating) { rating_ = rating; }

  // A stretch of the loop, and the pool's usage before and after it.
  void add_work(double seconds, const ThreadPool::Usage& before, const ThreadPool::Usage& after);

  // Call it whenever the totals' seconds have moved on. `done` is for the progress bar.
  void tick(double done);

  // Whether a line of metrics has anything to say: games have been finished, and learned from, since the
  // last.
  [[nodiscard]] bool has_news() const;
  [[nodiscard]] bool line_is_due() const;

  // The sample games so far, and with them a line of metrics if there is news.
  void write_games();
  void write_line();

  // The report's page: refresh() is for every round, and finish() for the end. Neither throws.
  void refresh(const model::Model& model) { live_report_.refresh(model, state_.totals); }
  void finish(const model::Model& model) { live_report_.finish(model, state_.totals); }

 private:
  std::filesystem::path directory_;
  Options options_;
  const RunState& state_;
  MetricsInterval& interval_;
  std::shared_ptr<spdlog::logger> logger_;
  Progress progress_;
  report::Totals start_;  // of this process
  double ticked_at_;
  std::optional<report::RunRatings::Point> rating_;  // for the next line
  std::string sample_games_;                         // not yet written
  std::optional<model::Losses> recent_;              // smoothed, for the progress line
  report::LiveReport live_report_;
};

}  // namespace outflank::training
