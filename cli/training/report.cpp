#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/flags/output_flag.h"
#include "cli/program.h"
#include "cli/terminal/json_line.h"
#include "cli/training/run_comparer.h"
#include "cli/training/sweep_report.h"
#include "common/checksum.h"
#include "common/error.h"
#include "common/text.h"
#include "report/page.h"
#include "report/sample_games.h"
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

// One run's own page, or for several a file beside the first, such as runs/a-vs-b.html.
fs::path default_page(const std::vector<fs::path>& directories) {
  if (directories.size() == 1) return directories.front() / report::kReportFile;
  std::vector<std::string> names = report::run_names(directories);
  for (std::string& name : names) std::ranges::replace(name, '/', '-');
  std::string name = fmt::to_string(fmt::join(names, "-vs-"));
  constexpr std::size_t kLongest = 200;
  if (name.size() > kLongest) name = fmt::format("{}-runs-{:08x}", names.size(), extend_crc32(0, name));
  return (directories.front() / ".." / (name + ".html")).lexically_normal();
}

class Report final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("RUN_DIR", names_, "A run directory, several to compare, or a sweep's directory");
    arguments.optional(
        "-o,--output", output_,
        "The .html, .csv or .svg file to write (a run's report.html, or A-vs-B.html beside A)");
    arguments.optional(
        "--curve", curve_,
        "For .svg: elo, tournament_elo (the default for several runs) or a field of metrics.jsonl");
    arguments.optional("--against", against_, "For .svg: seconds (the default), games, steps or evaluations");
    arguments.flag("--log-scale", logarithmic_, "For .svg: a logarithmic horizontal axis");
    comparer_.declare(arguments, "(as in eval)");
    arguments.flag("--json", json_, "Print one JSON object");
  }

  int run() override {
    directories_.assign(names_.begin(), names_.end());
    if (output_.empty()) output_ = default_page(directories_).string();
    check_arguments();
    if (!is_sweep(directories_.front())) {
      for (const fs::path& directory : directories_)
        manifests_.push_back(training::Manifest::read(directory));
    }
    Output output = open_output(output_, {});
    if (const int status = compare(); status != 0) return status;
    output.write(output_is(".svg") ? chart() : output_is(".csv") ? table() : page());
    output.commit();
    if (json_) {
      nlohmann::ordered_json line = {{"output", output_}, {"runs", directories_.size()}};
      if (comparison_) line["comparison"] = comparison_->json();
      print_json_line(line);
      return 0;
    }
    if (comparison_) print_comparison(*comparison_, "run");
    fmt::print("Wrote {}\n", output_);
    return 0;
  }

 private:
  [[nodiscard]] bool output_is(const char* extension) const {
    return lower_case(output_).ends_with(extension);
  }

  void check_arguments() const {
    if (directories_.size() > 1 && std::ranges::any_of(directories_, is_sweep))
      throw InputError("a sweep is reported alone; to compare some of its runs, name their directories");
    if (!output_is(".svg") && !output_is(".csv") && !output_is(".html") && !output_is(".htm"))
      throw InputError(fmt::format("--output {}: the name must end in .html, .csv or .svg", output_));
    if (!output_is(".svg") && (!curve_.empty() || !against_.empty() || logarithmic_))
      throw InputError("--curve, --against and --log-scale go with --output FILE.svg");
    if (!against_.empty() && std::ranges::count(report::kAxisFields, against_) == 0)
      throw InputError(
          fmt::format("--against takes one of {}; not '{}'", fmt::join(report::kAxisFields, ", "), against_));
  }

  // Runs of one game for two play a tournament, if the output shows it. Returns the exit status.
  int compare() {
    constexpr double kSecondsForTournament = 30;
    if (directories_.size() < 2 || (!curve_.empty() && curve_ != report::kTournamentElo)) return 0;
    const Game game = comparer_.models().load(directories_.front()).game;
    const auto is_of_game = [&](const fs::path& run) { return comparer_.models().load(run).game == game; };
    if (game.players > 2 || !std::ranges::all_of(directories_, is_of_game)) return 0;

    comparer_.prepare(
        {.game = game, .seed = 1, .runs = static_cast<int>(names_.size()), .seconds = kSecondsForTournament});
    report::Comparison comparison;
    for (const std::string& name : report::run_names(directories_)) {
      const std::size_t run = comparison.settings.size();
      comparison.settings.push_back(
          {.name = name, .runs = {{std::stoll(manifests_[run].settings().at("seed")), names_[run]}}});
    }
    return comparer_.match_flags().run([&] {
      const bool rated = comparer_.rate(comparison);
      for (const report::Comparison::Setting& setting : comparison.settings) {
        if (setting.finished_runs() == 0) throw InputError(setting.runs.front().failure);
      }
      if (rated) comparison_ = comparison;
      if (!rated && !Interrupt::from_signals().raised())
        std::fputs("These networks are too slow to compare in half a minute; --games N lifts that limit.\n",
                   stderr);
      return "";
    });
  }

  [[nodiscard]] std::string page() const {
    constexpr double kSecondsForGames = 2;
    if (is_sweep(directories_.front())) return report::draw_sweep_page(directories_.front());
    std::vector<report::ReportedRun> runs;
    for (const fs::path& directory : directories_) {
      const report::Totals totals = training::Manifest::read(directory).totals;  // a live run has moved on
      const model::Model model = comparer_.models().load(directory);
      runs.push_back({directory, model, totals,
                      report::newest_sample_games(directory, model, totals, kSecondsForGames)});
    }
    return report::draw_page(runs, comparison_);
  }

  [[nodiscard]] std::string table() const { return report::curves_csv(curves(report::curves_by_run)); }

  [[nodiscard]] std::string chart() const {
    const std::vector<report::Curve> drawn = curves(report::curves_by_setting);
    report::ChartOptions options{.y = curve_.empty() ? report::kTournamentElo : curve_,
                                 .logarithmic = logarithmic_};
    if (!against_.empty()) options.x = against_;
    std::string svg = report::svg_chart(drawn, options);
    if (svg.empty() && curve_.empty()) {
      options.y = "elo";
      svg = report::svg_chart(drawn, options);
    }
    if (svg.empty())
      throw InputError(fmt::format("there is no curve to draw: no run has measured {}", options.y));
    return svg;
  }

  [[nodiscard]] std::vector<report::Curve> curves(
      std::vector<report::Curve> (*of_sweep)(const fs::path&)) const {
    return is_sweep(directories_.front()) ? of_sweep(directories_.front())
                                          : report::curves_of(directories_, comparison_);
  }

  std::vector<std::string> names_;  // of the directories, as they were given
  std::string output_;
  std::string curve_;
  std::string against_;
  bool logarithmic_ = false;
  bool json_ = false;
  RunComparer comparer_;
  std::vector<fs::path> directories_;
  std::vector<training::Manifest> manifests_;
  std::optional<report::Comparison> comparison_;
};

}  // namespace

std::unique_ptr<Command> report_command() { return std::make_unique<Report>(); }

}  // namespace outflank::cli
