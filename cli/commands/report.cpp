#include <fmt/core.h>

#include "cli/flags/models.h"
#include "cli/program.h"
#include "cli/terminal/json_line.h"
#include "common/error.h"
#include "common/files.h"
#include "report/page.h"
#include "training/checkpoint/manifest.h"

namespace outflank::cli {
namespace {

class Report final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("RUN_DIR", directories_, "A run directory; several have their curves overlaid");
    arguments.optional("-o,--output", output_,
                       "The .html file to write, in place of the first run's report.html");
    arguments.flag("--json", json_, "Print one JSON object");
    models_.declare(arguments);
  }

  int run() override {
    constexpr double kSecondsForGames = 2;
    if (output_.empty()) output_ = std::filesystem::path(directories_.front()) / report::kReportFile;
    if (!output_.ends_with(".html") && !output_.ends_with(".htm")) {
      throw InputError(fmt::format("--output {}: the name must end in .html", output_));
    }
    std::vector<report::ReportedRun> runs;
    for (const std::string& directory : directories_) {
      const report::Totals totals = training::Manifest::read(directory).totals;
      runs.push_back({directory, models_.load(directory), totals});
    }
    write_file(output_, report::draw_page(runs, kSecondsForGames));
    if (json_) {
      JsonLine().text("output", output_).whole("runs", std::ssize(runs)).print();
    } else {
      fmt::print("Wrote {}\n", output_);
    }
    return 0;
  }

 private:
  std::vector<std::string> directories_;
  std::string output_;
  bool json_ = false;
  ModelLoader models_;
};

}  // namespace

std::unique_ptr<Command> report_command() { return std::make_unique<Report>(); }

}  // namespace outflank::cli
