#include "report/sweep_page.h"

#include <fmt/core.h>

#include "common/error.h"
#include "common/files.h"
#include "report/page.h"
#include "report/page_template.h"
#include "report/svg_chart.h"

namespace outflank::report {
namespace {

nlohmann::json stored_result(const std::filesystem::path& directory) {
  nlohmann::json result = nlohmann::json::parse(read_file(directory / kSweepFile), nullptr, false);
  if (!result.is_object() || !result.contains("settings"))
    throw InputError(
        fmt::format("{} has no result yet; the same sweep command finishes it", directory.string()));
  return result;
}

std::vector<Curve> runs_of_setting(const std::filesystem::path& directory, const nlohmann::json& setting) {
  constexpr std::size_t kLinesOfEach = 200;
  std::vector<Curve> curves;
  for (const nlohmann::json& run : setting.at("seeds")) {
    if (run.contains("failure")) continue;
    const std::string name = run.at("run_dir");
    curves.push_back(
        {name, lines_of_run(directory / name, RunRatings::read_or_none(directory / name), kLinesOfEach)});
  }
  return curves;
}

}  // namespace

std::vector<Curve> curves_by_run(const std::filesystem::path& directory) {
  const nlohmann::json result = stored_result(directory);
  std::vector<Curve> curves;
  for (const nlohmann::json& setting : result["settings"]) {
    for (Curve& curve : runs_of_setting(directory, setting)) curves.push_back(std::move(curve));
  }
  return curves;
}

std::vector<Curve> curves_by_setting(const std::filesystem::path& directory) {
  const nlohmann::json result = stored_result(directory);
  std::vector<Curve> curves;
  for (const nlohmann::json& setting : result["settings"])
    curves.push_back({setting.at("name"), mean_of_runs(runs_of_setting(directory, setting))});
  return curves;
}

std::string draw_sweep_page(const std::filesystem::path& directory) {
  nlohmann::json data = stored_result(directory);
  data["name"] = directory_name(directory);
  const std::vector<Curve> means = curves_by_setting(directory);
  for (int i = 0; i < means.size(); ++i) data["settings"][i]["lines"] = means[i].lines;
  return fill_page(kSweepPageTemplate, std::move(data), means);
}

void write_sweep_files(const std::filesystem::path& directory, const SweepResult& result) {
  write_file(directory / kSweepFile,
             result.json().dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
  write_file(directory / "results.csv", result.csv());
  write_file(directory / "curves.csv", curves_csv(curves_by_run(directory)));
  const std::vector<Curve> means = curves_by_setting(directory);
  for (const char* const axis : {"seconds", "games"}) {
    if (const std::string chart = svg_chart(means, {.x = axis}); !chart.empty())
      write_file(directory / fmt::format("elo-by-{}.svg", axis), chart);
  }
  write_file(directory / kReportFile, draw_sweep_page(directory));
}

}  // namespace outflank::report
