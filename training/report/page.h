#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "mcts/evaluator.h"
#include "training/manifest.h"

namespace outflank {

inline constexpr const char* kReportFile = "report.html";
inline constexpr const char* kOpinionsFile = "opinions.jsonl";

struct ReportedRun {
  std::filesystem::path directory;
  Model model;    // its newest
  Totals totals;  // when it had that model
};

// One HTML page that needs no other file. It only reads the directories, so the runs may be live. Each run's
// sample games take about `seconds`.
std::string draw_page(std::span<const ReportedRun> runs, double seconds);

// The files of web/ and the chart library as one page, with a mark where the data goes. The build makes it.
extern const char* const kPageTemplate;

}  // namespace outflank
