#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "arena/ladder.h"
#include "common/progress.h"
#include "model/torch/learner.h"
#include "report/live_report.h"
#include "training/run_state.h"

namespace spdlog {
class logger;
}

namespace outflank::training {

// All that a run tells of itself: the log, the progress line, metrics.jsonl, the sample of games and the
// pictures.
class Reporter {
 public:
  Reporter(std::filesystem::path directory, const RunConfig& config, const report::Totals& start);

  // To the log file and to standard error.
  void log(const std::string& message);

  // `totals` does not count the round yet.
  void add_round(const selfplay::Round& round, double seconds, const report::Totals& totals);
  void add_step(const model::Losses& losses, float rate_factor, double seconds);
  void add_rating(const arena::LadderResult& rating);

  void show_progress(const report::Totals& totals);

  // Whether a line of metrics has anything to say: games have been finished, and learned from, since the
  // last.
  [[nodiscard]] bool has_news(const report::Totals& totals) const;
  [[nodiscard]] bool line_is_due(const report::Totals& totals) const;
  void write_line(const RunState& state);

  // The report's page: refresh() is for every round, and finish() for the end. Neither throws.
  void refresh(const model::Model& model, const report::Totals& totals) {
    live_report_.refresh(model, totals);
  }
  void finish(const model::Model& model, const report::Totals& totals) { live_report_.finish(model, totals); }

 private:
  // Since the last line.
  struct Interval {
    report::Totals start;
    model::Losses losses;
    double play_seconds = 0;
    double learn_seconds = 0;
    float rate_factor = 0;
    std::optional<arena::LadderResult> rating;
    std::string games;
  };

  std::filesystem::path directory_;
  RunConfig config_;
  std::shared_ptr<spdlog::logger> logger_;
  Progress progress_;
  report::Totals start_;
  Interval interval_;
  std::optional<model::Losses> recent_;  // smoothed, for the progress line
  report::LiveReport live_report_;
};

}  // namespace outflank::training
