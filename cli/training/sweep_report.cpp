#include "cli/training/sweep_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "arena/stats/verdict.h"
#include "cli/terminal/json_line.h"
#include "report/run_data.h"

namespace outflank::cli {
namespace {

std::string signed_interval(const arena::Elo& elo) {
  return fmt::format("{:+.0f} to {:+.0f}", elo.low, elo.high);
}

std::string each_seed(const report::Comparison::Setting& setting) {
  std::string text;
  for (const report::Comparison::Run& run : setting.runs)
    text += run.failure.empty() ? fmt::format(" {:+6.0f}", run.checkpoints.back().elo.value) : " failed";
  return text;
}

}  // namespace

void print_sweep_plan(const training::SweepPlan& plan, bool json) {
  for (const training::SweepSetting& setting : plan.settings) {
    if (json) {
      nlohmann::ordered_json line = {{"name", setting.name}, {"settings", nlohmann::ordered_json::object()}};
      for (const auto& [key, value] : setting.values) line["settings"][key] = value;
      line["runs"] = setting.runs.size();
      print_json_line(line);
      continue;
    }
    for (const training::SweepRun& run : setting.runs)
      fmt::print("{}  (threads: {})\n", run.directory.string(), run.config.threads);
  }
  if (!json) fmt::print("{} at a time.\n", plan.jobs);
}

void print_sweep(const report::Comparison& result, const std::filesystem::path& directory, bool json) {
  if (json) {
    for (const report::Comparison::Setting& setting : result.settings) print_json_line(setting.json());
    return;
  }
  print_comparison(result, "setting");
  fmt::print("The page is {}\n", (directory / report::kReportFile).string());
}

void print_comparison(const report::Comparison& result, std::string_view rows) {
  constexpr std::string_view kColumns = "{:<{}} {:>6} {:>15} {:>22}  {:<9}{}\n";
  const bool has_seeds = result.settings.front().runs.size() > 1;
  std::size_t width = rows.size();
  for (const report::Comparison::Setting& setting : result.settings)
    width = std::max(width, setting.name.size());
  fmt::print(kColumns, rows, width, "Elo", "95% interval", "against the first", "verdict",
             has_seeds ? "   each seed" : "");
  for (const report::Comparison::Setting& setting : result.settings) {
    const auto& [name, values, runs, elo, lead, is_strongest] = setting;
    fmt::print(kColumns, name, width, elo ? fmt::format("{:+.0f}", elo->value) : "-",
               elo ? signed_interval(*elo) : "",
               lead ? fmt::format("{:+.0f} ({})", lead->value, signed_interval(*lead)) : "",
               lead ? arena::verdict_name(arena::verdict_of(*lead)) : "",
               has_seeds ? each_seed(setting) : "");
  }
  fmt::print("\n{}\nEach final model played {} games, with {}; their mean is 0.\n", result.conclusion(),
             result.games_each, result.player_options);
}

}  // namespace outflank::cli
