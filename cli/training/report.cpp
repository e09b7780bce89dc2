#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/flags/models.h"
#include "cli/program.h"
#include "cli/terminal/json_line.h"
#include "common/error.h"
#include "common/files.h"
#include "common/text.h"
#include "report/page.h"
#include "report/svg_chart.h"
#include "report/sweep_page.h"
#include "training/checkpoint/manifest.h"

namespace outflank::cli {
namespace {

namespace fs = std::filesystem;

bool is_sweep(const fs::path& directory) {
  std::error_code ignored;
  return fs::exists(directory / report::kSweepFile, ignored);
}

class Report final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("RUN_DIR", directories_,
                       "A run directory, several to overlay, or a sweep's directory");
    arguments.optional("-o,--output", output_,
                       "The .html, .csv or .svg file to write, in place of the first run's report.html");
    arguments.optional("--curve", curve_,
                       "For .svg: elo (the default), disc_loss or a field of metrics.jsonl");
    arguments.optional("--against", against_, "For .svg: seconds (the default), games or steps");
    arguments.flag("--log-scale", logarithmic_, "For .svg: a logarithmic horizontal axis");
    arguments.flag("--json", json_, "Print one JSON object");
    models_.declare(arguments);
  }

  int run() override {
    if (output_.empty()) output_ = fs::path(directories_.front()) / report::kReportFile;
    if (directories_.size() > 1 && std::ranges::any_of(directories_, is_sweep))
      throw InputError("a sweep is reported alone; to overlay some of its runs, name their directories");
    write_file(output_, content());
    if (json_) {
      print_json_line({{"output", output_}, {"runs", directories_.size()}});
    } else {
      fmt::print("Wrote {}\n", output_);
    }
    return 0;
  }

 private:
  [[nodiscard]] std::string content() const {
    const std::string name = lower_case(output_);
    if (name.ends_with(".svg")) return chart();
    if (!curve_.empty() || !against_.empty() || logarithmic_)
      throw InputError("--curve, --against and --log-scale go with --output FILE.svg");
    if (name.ends_with(".csv")) return report::curves_csv(curves(report::curves_by_run));
    if (name.ends_with(".html") || name.ends_with(".htm")) return page();
    throw InputError(fmt::format("--output {}: the name must end in .html, .csv or .svg", output_));
  }

  [[nodiscard]] std::string page() const {
    constexpr double kSecondsForGames = 2;
    if (is_sweep(directories_.front())) return report::draw_sweep_page(directories_.front());
    std::vector<report::ReportedRun> runs;
    for (const std::string& directory : directories_) {
      const report::Totals totals = training::Manifest::read(directory).totals;
      runs.push_back({directory, models_.load(directory), totals});
    }
    return report::draw_page(runs, kSecondsForGames);
  }

  [[nodiscard]] std::string chart() const {
    report::ChartOptions options{.logarithmic = logarithmic_};
    if (!curve_.empty()) options.y = curve_;
    if (!against_.empty()) options.x = against_;
    if (options.x != "seconds" && options.x != "games" && options.x != "steps")
      throw InputError(fmt::format("--against takes seconds, games or steps; not '{}'", against_));
    std::string svg = report::svg_chart(curves(report::curves_by_setting), options);
    if (svg.empty())
      throw InputError(fmt::format("there is no curve to draw: no run has measured {}", options.y));
    return svg;
  }

  [[nodiscard]] std::vector<report::Curve> curves(
      std::vector<report::Curve> (*of_sweep)(const fs::path&)) const {
    if (is_sweep(directories_.front())) return of_sweep(directories_.front());
    for (const std::string& directory : directories_)
      training::Manifest::read(directory);  // refuses any other folder
    return report::curves_of(std::vector<fs::path>(directories_.begin(), directories_.end()));
  }

  std::vector<std::string> directories_;
  std::string output_;
  std::string curve_;
  std::string against_;
  bool logarithmic_ = false;
  bool json_ = false;
  ModelLoader models_;
};

}  // namespace

std::unique_ptr<Command> report_command() { return std::make_unique<Report>(); }

}  // namespace outflank::cli
