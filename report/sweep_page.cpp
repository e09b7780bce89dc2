#include "report/sweep_page.h"

#include <fmt/core.h>

#include "common/error.h"
#include "common/files.h"
#include "report/curves_panel.h"
#include "report/page_template.h"
#include "report/run_data.h"
#include "report/svg_chart.h"

namespace outflank::report {
namespace {

nlohmann::json read_sweep_file(const std::filesystem::path& directory) {
  return nlohmann::json::parse(read_file(directory / kSweepFile), nullptr, /*allow_exceptions=*/false);
}

// A sweep's stored result, with its finished runs' lines as they are now.
struct StoredSweep {
  explicit StoredSweep(const std::filesystem::path& directory) : result(read_sweep_file(directory)) {
    if (!result.contains("settings"))
      throw InputError(
          fmt::format("{} has no result yet; the same sweep command finishes it", directory.string()));
    for (nlohmann::json& setting : result["settings"]) {
      const std::size_t first = runs.size();
      for (const nlohmann::json& run : setting.at("seeds")) {
        if (!run.contains("failure")) add_run(directory, run);
      }
      means.push_back({setting.at("name"), mean_of_runs(std::span(runs).subspan(first))});
      setting["lines"] = thinned(means.back().lines, kMostLinesDrawn);
      for (const Curve& run : std::span(runs).subspan(first))
        setting["measured"].push_back(thinned(run.lines, 0));
    }
  }

  void add_run(const std::filesystem::path& directory, const nlohmann::json& run) {
    const std::string name = run.at("run_dir");
    runs.push_back({name, lines_of_run(directory / name, run.value("checkpoints", nlohmann::json::array()))});
    const nlohmann::json& lines = runs.back().lines;
    if (!lines.empty() && lines.back()["seconds"] > run.at("seconds")) has_trained_further = true;
  }

  nlohmann::json result;
  std::vector<Curve> runs;
  std::vector<Curve> means;  // one for each setting
  bool has_trained_further = false;
};

std::string page_of_sweep(const std::filesystem::path& directory, const StoredSweep& sweep) {
  nlohmann::json data = {{"name", directory_name(directory)}, {"comparison", sweep.result}};
  if (sweep.has_trained_further) {
    data["comparison"]["conclusion"] =
        "The runs have trained further since this table was made. The same sweep command finishes them, and "
        "rates them anew.";
  }
  add_curves_panel(data, sweep.means, sweep.runs);
  return fill_page(kSweepPage, data);
}

}  // namespace

bool sweep_has_result(const std::filesystem::path& directory) {
  return read_sweep_file(directory).contains("settings");
}

std::vector<Curve> curves_by_run(const std::filesystem::path& directory) {
  return StoredSweep(directory).runs;
}

std::vector<Curve> curves_by_setting(const std::filesystem::path& directory) {
  return StoredSweep(directory).means;
}

std::string draw_sweep_page(const std::filesystem::path& directory) {
  return page_of_sweep(directory, StoredSweep(directory));
}

void write_sweep_files(const std::filesystem::path& directory, const Comparison& result) {
  write_file(directory / kSweepFile,
             result.json().dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
  write_file(directory / "results.csv", result.csv());
  const StoredSweep sweep(directory);
  write_file(directory / "curves.csv", curves_csv(sweep.runs));
  const auto write_chart = [&](const char* name, const ChartOptions& options) {
    if (const std::string chart = svg_chart(sweep.means, options); !chart.empty())
      write_file(directory / fmt::format("{}-by-{}.svg", name, options.x), chart);
  };
  for (const char* const axis : {"seconds", "games"}) write_chart("elo", {.x = axis});
  for (const char* const axis : {"seconds", "games", "evaluations"})
    write_chart("scaling", {.x = axis, .y = kTournamentElo, .logarithmic = true});
  write_file(directory / kReportFile, page_of_sweep(directory, sweep));
}

}  // namespace outflank::report
