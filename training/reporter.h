#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "arena/ladder.h"
#include "common/progress.h"
#include "model/learner.h"
#include "training/report/pictures.h"
#include "training/run_state.h"

namespace spdlog {
class logger;
}

namespace outflank {

// All that a run tells of itself: the log, the progress line, metrics.jsonl, the sample of games and the
// pictures.
class Reporter {
 public:
  Reporter(std::filesystem::path directory, const RunConfig& config, const Totals& start);

  // To the log file and to standard error.
  void log(const std::string& message);

  // `totals` does not count the round yet.
  void add_round(const Round& round, double seconds, const Totals& totals);
  void add_step(const Losses& losses, float rate_factor, double seconds);
  void add_rating(const LadderResult& rating);

  void show_progress(const Totals& totals);

  // Whether a line of metrics has anything to say: games have been finished, and learned from, since the
  // last.
  [[nodiscard]] bool has_news(const Totals& totals) const;
  [[nodiscard]] bool line_is_due(const Totals& totals) const;
  void write_line(const RunState& state);

  // The report's page: refresh() is for every round, and finish() for the end. Neither throws.
  void refresh(const Model& model, const Totals& totals) { pictures_.refresh(model, totals); }
  void finish(const Model& model, const Totals& totals) { pictures_.finish(model, totals); }

 private:
  // Since the last line.
  struct Interval {
    Totals start;
    Losses losses;
    double play_seconds = 0;
    double learn_seconds = 0;
    float rate_factor = 0;
    std::optional<LadderResult> rating;
    std::string games;
  };

  std::filesystem::path directory_;
  RunConfig config_;
  std::shared_ptr<spdlog::logger> logger_;
  Progress progress_;
  Totals start_;
  Interval interval_;
  std::optional<Losses> recent_;  // smoothed, for the progress line
  Pictures pictures_;
};

}  // namespace outflank
