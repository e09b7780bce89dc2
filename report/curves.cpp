#include "report/curves.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>

#include "report/json_lines.h"
#include "report/run_data.h"

namespace outflank::report {
namespace {

constexpr std::array kCurveFields = {"seconds",
                                     "games",
                                     "steps",
                                     "elo",
                                     "elo_low",
                                     "elo_high",
                                     "disc_loss",
                                     "policy_loss",
                                     "value_loss",
                                     "ownership_loss",
                                     "simulations_per_second"};

bool has_number(const nlohmann::json& line, const char* key) {
  return line.contains(key) && line[key].is_number();
}

// Interpolated between the lines that have the field. Nothing before the first of them or after the last.
std::optional<double> value_at(const nlohmann::json& lines, const char* key, double steps) {
  const nlohmann::json* before = nullptr;
  for (const nlohmann::json& line : lines) {
    if (!has_number(line, key)) continue;
    const double here = line["steps"];
    if (here == steps) return line[key].get<double>();
    if (here > steps) {
      if (before == nullptr) break;
      const double there = (*before)["steps"];
      return std::lerp((*before)[key].get<double>(), line[key].get<double>(),
                       (steps - there) / (here - there));
    }
    before = &line;
  }
  return std::nullopt;
}

// From every run, or else from none.
std::vector<double> values_at(std::span<const Curve> runs, const char* key, double part) {
  std::vector<double> values;
  for (const Curve& run : runs) {
    if (run.lines.empty()) return {};
    const std::optional<double> value =
        value_at(run.lines, key, part * run.lines.back()["steps"].get<double>());
    if (!value) return {};
    values.push_back(*value);
  }
  return values;
}

}  // namespace

nlohmann::json lines_of_run(const std::filesystem::path& directory, const RunRatings& ratings,
                            std::size_t most) {
  const nlohmann::json metrics = read_json_lines(directory / kMetricsFile);
  const std::size_t stride = metrics.size() / most + 1;
  std::map<std::int64_t, nlohmann::json> by_steps;
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    const nlohmann::json& line = metrics[i];
    if (!has_number(line, "steps") || !has_number(line, "games") || !has_number(line, "seconds")) continue;
    if (i % stride == 0 || i + 1 == metrics.size() || line.contains("elo")) by_steps[line["steps"]] = line;
  }
  for (const nlohmann::json& point : ratings.points_json()) by_steps[point["steps"]].update(point);
  nlohmann::json lines = nlohmann::json::array();
  for (auto& [steps, line] : by_steps) lines.push_back(std::move(line));
  return lines;
}

nlohmann::json mean_of_runs(std::span<const Curve> runs) {
  constexpr int kLines = 50;
  nlohmann::json lines = nlohmann::json::array();
  for (int i = 1; i <= kLines && !runs.empty(); ++i) {
    const double part = std::pow(1.0 * i / kLines, 2);  // closer together at the start, where most changes
    nlohmann::json line;
    for (const char* const key : kCurveFields) {
      const std::vector<double> values = values_at(runs, key, part);
      if (!values.empty())
        line[key] = std::accumulate(values.begin(), values.end(), 0.0) / std::ssize(values);
    }
    if (line.contains("elo")) {
      const auto [low, high] = std::ranges::minmax(values_at(runs, "elo", part));
      line.update({{"elo_low", low}, {"elo_high", high}});
    }
    if (line.contains("steps")) lines.push_back(std::move(line));
  }
  return lines;
}

std::string curves_csv(std::span<const Curve> curves) {
  std::string text = "run";
  for (const char* const key : kCurveFields) text += std::string(",") + key;
  text += '\n';
  for (const Curve& curve : curves) {
    for (const nlohmann::json& line : curve.lines) {
      text += csv_text(curve.name);
      for (const char* const key : kCurveFields)
        text += ',' + (has_number(line, key) ? line[key].dump() : "");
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
