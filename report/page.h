#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "model/evaluator.h"
#include "report/run_data.h"

namespace outflank::report {

struct Curve;

inline constexpr const char* kReportFile = "report.html";
inline constexpr const char* kProbesFile = "opinions.jsonl";

struct ReportedRun {
  std::filesystem::path directory;
  model::Model model;  // its newest
  Totals totals;       // when it had that model
};

// The runs' lines, each under a short name that no other has.
std::vector<Curve> curves_of(std::span<const std::filesystem::path> directories);

// One HTML page that needs no other file. It only reads the directories, so the runs may be live. Each run's
// sample games take about `seconds`.
std::string draw_page(std::span<const ReportedRun> runs, double seconds);

}  // namespace outflank::report
