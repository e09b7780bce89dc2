#pragma once

// What the report reads of a training run.

#include <cstdint>

namespace outflank::report {

// Files of a run directory.
inline constexpr const char* kConfigFile = "config.yaml";
inline constexpr const char* kVersionFile = "version.txt";
inline constexpr const char* kMetricsFile = "metrics.jsonl";
inline constexpr const char* kReportFile = "report.html";
inline constexpr const char* kProbesFile = "opinions.jsonl";
inline constexpr const char* kSamplesFile = "samples.json";

// How far a run has come, resumes included.
struct Totals {
  std::int64_t games = 0;
  std::int64_t steps = 0;
  std::int64_t simulations = 0;
  double seconds = 0;
  double examples_owed = 0;       // that have been played for, and that the learner has yet to draw
  double elo = 0;                 // the ladder's latest estimate
  double checkpoint_seconds = 0;  // the part of `seconds` that went on saving
};

}  // namespace outflank::report
