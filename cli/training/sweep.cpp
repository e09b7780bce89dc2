#include <fmt/core.h>

#include "arena/ladder.h"
#include "cli/program.h"
#include "cli/training/run_comparer.h"
#include "cli/training/sweep_report.h"
#include "common/error.h"
#include "common/files.h"
#include "common/system.h"
#include "report/run_data.h"
#include "report/sweep_page.h"
#include "training/sweep/sweep_runner.h"

namespace outflank::cli {
namespace {

namespace fs = std::filesystem;

class SweepCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("CONFIG", options_.configs,
                       "A YAML file or a shipped config, as for train, or several to compare");
    arguments.repeated("--vary", options_.varied, "KEY=A,B...: the values to try for a setting");
    arguments.flag("--one-at-a-time", options_.one_at_a_time,
                   "Try the first values, and each other value on its own, in place of every combination");
    arguments.bounded("--seeds", options_.seeds, 1, 128,
                      "Runs of each setting: the config's seed, and the next ones");
    arguments.required("--dir", directory_, "Where the runs and the results go");
    arguments.repeated("--set", options_.assignments, "KEY=VALUE...: change settings for every run");
    arguments.bounded("--jobs", options_.jobs, 0, 1024,
                      "Runs at a time; 0 is as many as fit if the config sets its threads, and else one");
    comparer_.declare(arguments, "(simulations=50, or none with --clock)");
    arguments.flag("--dry-run", dry_run_, "Check every config, list the runs, and stop");
    arguments.flag("--json", json_, "One JSON object a setting");
  }

  int run() override {
    options_.directory = directory_;
    options_.threads = comparer_.threads();
    const training::SweepPlan plan = training::plan_sweep(options_);
    prepare_tournament(plan);
    check_directory();
    if (!plan.remark.empty()) fmt::print(stderr, "{}\n", plan.remark);
    if (dry_run_) {
      print_sweep_plan(plan, json_);
      return 0;
    }

    survive_closed_pipes();  // a reader that leaves must not end the runs
    fs::create_directories(directory_);
    const PathLock lock(directory_);
    if (!lock.acquire()) throw InputError(fmt::format("another process is sweeping in {}", directory_));
    if (!fs::exists(options_.directory / report::kSweepFile))
      write_file(options_.directory / report::kSweepFile, "{}\n");
    const int status = comparer_.match_flags().run([&] {
      const auto failures = training::train_sweep(plan, Interrupt::from_signals());
      if (!Interrupt::from_signals().raised()) rate_and_report(plan, failures);
      return "";
    });
    if (status == 0) return any_failed_ ? 1 : 0;
    if (report::sweep_has_result(directory_))  // whose page must say that it is now out of date
      write_file(options_.directory / report::kReportFile, report::draw_sweep_page(directory_));
    std::fputs("The sweep is saved. The same command resumes it.\n", stderr);
    return status;
  }

 private:
  // Before any run starts, so that a mistake in its flags costs nothing.
  void prepare_tournament(const training::SweepPlan& plan) {
    const training::RunConfig& config = plan.settings.front().runs.front().config;
    if (config.game.players > 2) throw InputError("a sweep gives Elo, which needs a game for two players");
    comparer_.prepare({.game = config.game,
                       .seed = static_cast<std::uint64_t>(config.seed),
                       .runs = static_cast<int>(plan.settings.size()) * options_.seeds,
                       .player_options = fmt::format("simulations={}", arena::kLadderSimulations),
                       .sweep = directory_});
  }

  void check_directory() const {
    std::error_code ignored;
    if (!fs::exists(directory_, ignored) || fs::exists(options_.directory / report::kSweepFile, ignored))
      return;
    if (!fs::is_directory(directory_, ignored))
      throw InputError(fmt::format("--dir {} is not a directory", directory_));
    for (const fs::directory_entry& entry : fs::directory_iterator(directory_)) {
      if (entry.path().extension() == ".partial") continue;  // --save-games, or a start that was killed
      throw InputError(
          fmt::format("{} holds other files, such as {}, and no sweep; choose a new or empty --dir",
                      directory_, entry.path().filename().string()));
    }
  }

  void rate_and_report(const training::SweepPlan& plan, const std::map<fs::path, std::string>& failures) {
    report::Comparison result{.remark = plan.remark};
    for (const training::SweepSetting& setting : plan.settings) {
      result.settings.push_back({setting.name, setting.values});
      for (const training::SweepRun& run : setting.runs) {
        result.settings.back().runs.push_back(
            {run.config.seed, run.directory.lexically_relative(options_.directory).generic_string(),
             failures.contains(run.directory) ? failures.at(run.directory) : ""});
      }
    }
    const bool rated = comparer_.rate(result);
    print_failures(result);
    if (Interrupt::from_signals().raised()) return;
    if (!rated) throw std::runtime_error("fewer than two runs finished, so there is nothing to compare");
    report::write_sweep_files(directory_, result);
    print_sweep(result, directory_, json_);
  }

  void print_failures(const report::Comparison& result) {
    for (const report::Comparison::Setting& setting : result.settings) {
      for (const report::Comparison::Run& run : setting.runs) {
        if (run.failure.empty()) continue;
        any_failed_ = true;
        const fs::path directory = options_.directory / run.directory;
        std::fputs(fmt::format("{} failed: {}\n", directory.string(), run.failure).c_str(), stderr);
      }
    }
  }

  std::string directory_;
  training::SweepOptions options_;
  RunComparer comparer_;
  bool dry_run_ = false;
  bool json_ = false;
  bool any_failed_ = false;
};

}  // namespace

std::unique_ptr<Command> sweep_command() { return std::make_unique<SweepCommand>(); }

}  // namespace outflank::cli
