#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/evaluator.h"
#include "report/comparison.h"
#include "report/curves.h"
#include "report/run_data.h"

namespace outflank::report {

struct ReportedRun {
  std::filesystem::path directory;
  model::Model model;      // its newest
  Totals totals;           // when it had that model
  nlohmann::json samples;  // see sample_games()
};

// A short name for each run, which no other has.
std::vector<std::string> run_names(std::span<const std::filesystem::path> directories);

// The runs' lines. A comparison, here and below, has a setting for each run, in their order.
std::vector<Curve> curves_of(std::span<const std::filesystem::path> directories,
                             const std::optional<Comparison>& comparison = {});

// One HTML page that needs no other file. It only reads the directories, so the runs may be live.
std::string draw_page(std::span<const ReportedRun> runs, const std::optional<Comparison>& comparison = {});

}  // namespace outflank::report
