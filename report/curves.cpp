#include "report/curves.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <set>

#include "report/json_lines.h"
#include "report/run_data.h"
#include "report/run_ratings.h"

namespace outflank::report {
namespace {

constexpr std::array kCsvFields = {"seconds",
                                   "games",
                                   "steps",
                                   "elo",
                                   "elo_low",
                                   "elo_high",
                                   "disc_loss",
                                   "policy_loss",
                                   "value_loss",
                                   "ownership_loss",
                                   "simulations_per_second",
                                   "evaluations",
                                   "elo_games",
                                   "solved_disc_error",
                                   "tournament_elo",
                                   "tournament_elo_low",
                                   "tournament_elo_high",
                                   "tournament_games"};

bool has_number(const nlohmann::json& line, const char* key) {
  return line.contains(key) && line[key].is_number();
}

// One field of one run, by the part of its steps that the run had made.
using Series = std::map<double, double>;

std::map<std::string, std::vector<Series>> series_by_field(std::span<const Curve> runs) {
  std::map<std::string, std::vector<Series>> fields;
  for (const Curve& run : runs) {
    if (run.lines.empty()) continue;
    std::map<std::string, Series> own;
    for (const std::string_view axis : kAxisFields) own[std::string(axis)][0] = 0;
    const double steps = std::max(1.0, run.lines.back()["steps"].get<double>());
    for (const nlohmann::json& line : run.lines) {
      for (const auto& [key, number] : line.items()) {
        if (number.is_number()) own[key][line["steps"].get<double>() / steps] = number;
      }
    }
    for (auto& [key, series] : own) fields[key].push_back(std::move(series));
  }
  return fields;
}

// Interpolated. Nothing before the first measurement or after the last.
std::optional<double> value_at(const Series& series, double part) {
  const auto after = series.lower_bound(part);
  if (after != series.end() && after->first == part) return after->second;
  if (after == series.begin() || after == series.end()) return std::nullopt;
  const auto before = std::prev(after);
  return std::lerp(before->second, after->second, (part - before->first) / (after->first - before->first));
}

// Closer together at the start, where most changes. A field's last measurement is among them, so that even
// one that was measured only once has a point.
std::set<double> parts_to_draw(const std::map<std::string, std::vector<Series>>& fields) {
  constexpr int kParts = 50;
  std::set<double> parts;
  for (int i = 1; i <= kParts && !fields.empty(); ++i) parts.insert(std::pow(1.0 * i / kParts, 2));
  for (const auto& [key, runs] : fields) {
    for (const Series& series : runs) parts.insert(series.rbegin()->first);
  }
  return parts;
}

double combined(const std::string& key, const std::vector<double>& values) {
  if (key.ends_with("_low")) return std::ranges::min(values);
  if (key.ends_with("_high")) return std::ranges::max(values);
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace

nlohmann::json lines_of_run(const std::filesystem::path& directory, const nlohmann::json& more) {
  std::map<std::int64_t, nlohmann::json> by_steps;
  for (nlohmann::json& line : read_json_lines(directory / kMetricsFile)) {
    if (!has_number(line, "steps") || !has_number(line, "games") || !has_number(line, "seconds")) continue;
    if (has_number(line, "simulations")) line["evaluations"] = line["simulations"];
    const std::int64_t steps = line["steps"];
    by_steps[steps] = std::move(line);
  }
  for (const nlohmann::json& point : RunRatings::read_or_none(directory).points_json())
    by_steps[point["steps"]].update(point);
  for (const nlohmann::json& line : more) by_steps[line.at("steps")].update(line);

  nlohmann::json lines = nlohmann::json::array();
  for (auto& [steps, line] : by_steps) {
    if (has_number(line, "elo_games") && line["elo_games"] < arena::kFewestGamesShown) {
      for (const char* const key : {"elo", "elo_low", "elo_high", "elo_games"}) line.erase(key);
    }
    lines.push_back(std::move(line));
  }
  return lines;
}

nlohmann::json thinned(const nlohmann::json& lines, std::size_t most) {
  const std::size_t stride = lines.size() / std::max<std::size_t>(1, most) + 1;
  nlohmann::json kept = nlohmann::json::array();
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const nlohmann::json& line = lines[i];
    if (i % stride == 0 || i + 1 == lines.size() || line.contains("elo") || line.contains(kTournamentElo))
      kept.push_back(line);
  }
  return kept;
}

nlohmann::json mean_of_runs(std::span<const Curve> runs) {
  if (runs.size() == 1) return runs.front().lines;
  const std::map<std::string, std::vector<Series>> fields = series_by_field(runs);
  nlohmann::json lines = nlohmann::json::array();
  for (const double part : parts_to_draw(fields)) {
    nlohmann::json& line = lines.emplace_back();
    for (const auto& [key, of_runs] : fields) {
      std::vector<double> values;
      for (const Series& series : of_runs) {
        if (const std::optional<double> value = value_at(series, part)) values.push_back(*value);
      }
      if (!values.empty()) line[key] = combined(key, values);
    }
  }
  return lines;
}

std::string curves_csv(std::span<const Curve> curves) {
  std::string text = "run";
  for (const char* const key : kCsvFields) text += std::string(",") + key;
  text += '\n';
  for (const Curve& curve : curves) {
    for (const nlohmann::json& line : curve.lines) {
      text += csv_text(curve.name);
      for (const char* const key : kCsvFields) text += ',' + (has_number(line, key) ? line[key].dump() : "");
      text += '\n';
    }
  }
  return text;
}

std::string csv_text(const std::string& text) {
  std::string field = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

}  // namespace outflank::report
