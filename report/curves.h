#pragma once

// What was measured during runs, as tables of lines like those of metrics.jsonl.

#include <array>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <span>
#include <string>

namespace outflank::report {

// The fields that measure how far a run has come, and so may stand along the bottom of a chart.
inline constexpr std::array<std::string_view, 4> kAxisFields = {"seconds", "games", "steps", "evaluations"};

// A checkpoint's rating in a tournament between runs. Unlike `elo`, it can be compared across them.
inline constexpr const char* kTournamentElo = "tournament_elo";

struct Curve {
  std::string name;
  nlohmann::json lines;  // objects, by rising steps. Each has seconds, games and steps, and any other numbers
};

// All of a run's metrics, with each rating as the latest fit has it, and not as it was known at the time. A
// rating that rests on too few games is left out. `more` lines are merged in by their steps.
nlohmann::json lines_of_run(const std::filesystem::path& directory,
                            const nlohmann::json& more = nlohmann::json::array());

// About `most` of the lines, for drawing, and all that have a rating.
nlohmann::json thinned(const nlohmann::json& lines, std::size_t most);

// The mean of several runs' lines, taken at equal parts of each one's steps, over the runs that have measured
// a field by then. A band (FIELD_low and FIELD_high) spans all of theirs.
nlohmann::json mean_of_runs(std::span<const Curve> runs);

// A row for each line, with the curve's name in the first column.
std::string curves_csv(std::span<const Curve> curves);

// As one field of CSV, which a spreadsheet takes for text and never for a formula.
std::string csv_text(const std::string& text);

}  // namespace outflank::report
