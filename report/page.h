#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "model/evaluator.h"
#include "report/run_data.h"

namespace outflank::report {

inline constexpr const char* kReportFile = "report.html";
inline constexpr const char* kProbesFile = "opinions.jsonl";

struct ReportedRun {
  std::filesystem::path directory;
  model::Model model;  // its newest
  Totals totals;       // when it had that model
};

// One HTML page that needs no other file. It only reads the directories, so the runs may be live. Each run's
// sample games take about `seconds`.
std::string draw_page(std::span<const ReportedRun> runs, double seconds);

// The files of web/ and the chart library as one page, with a mark where the data goes. The build makes it.
extern const char* const kPageTemplate;

}  // namespace outflank::report
