#pragma once

// What was measured during runs, as tables of lines like those of metrics.jsonl.

#include <filesystem>
#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "report/run_ratings.h"

namespace outflank::report {

struct Curve {
  std::string name;
  nlohmann::json lines;  // objects, by rising steps. Each has seconds, games and steps, and any other numbers
};

// A run's metrics, with each rating as the latest fit has it, and not as it was known at the time. A long run
// is thinned to about `most` lines, and keeps all its ratings.
nlohmann::json lines_of_run(const std::filesystem::path& directory, const RunRatings& ratings,
                            std::size_t most);

// The mean of several runs' lines, taken at equal parts of each one's steps. `elo_low` and `elo_high` are the
// lowest and the highest of their ratings.
nlohmann::json mean_of_runs(std::span<const Curve> runs);

// A row for each line, with the curve's name in the first column.
std::string curves_csv(std::span<const Curve> curves);

// As one field of CSV, which a spreadsheet takes for text and never for a formula.
std::string csv_text(const std::string& text);

}  // namespace outflank::report
