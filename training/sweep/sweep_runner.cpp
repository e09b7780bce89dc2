#include "training/sweep/sweep_runner.h"

#include <fmt/core.h>

#include <fstream>
#include <list>
#include <thread>
#include <utility>

#include "common/files.h"
#include "common/progress.h"
#include "common/system.h"

namespace outflank::training {
namespace {

Invocation prepare_training(const SweepRun& run) {
  const std::string config = std::filesystem::absolute(run.directory).string() + ".yaml";
  std::filesystem::create_directories(run.directory.parent_path());
  write_file(config, run.config.to_yaml());
  return {own_program(), {"train", config, "--run-dir=" + run.directory.string()}};
}

// This program, training one run. Its config and its output are beside the run's directory, as .yaml and
// .log. Ctrl-C reaches it once, from the sweep, and if the sweep is killed it saves and stops.
class TrainProcess {
 public:
  explicit TrainProcess(const SweepRun& run)
      : run_(run), log_(run.directory.string() + ".log"), child_(prepare_training(run), log_) {}
  TrainProcess(const TrainProcess&) = delete;
  TrainProcess& operator=(const TrainProcess&) = delete;

  ~TrainProcess() {
    stop();
    child_.wait();
  }

  [[nodiscard]] const SweepRun& run() const { return run_; }

  void stop() {
    if (!has_ended() && !std::exchange(stopped_, true)) child_.ask_to_stop();
  }

  bool has_ended() { return child_.ending().has_value(); }

  // Once it has ended: empty if all went well, and else the cause.
  std::string failure() {
    const auto [status, signal] = child_.wait();
    if (!signal.empty()) return "it was ended by signal " + signal;
    if (status == 0) return "";
    if (status > 128) return "it was stopped by a signal, and saved";
    std::string last = fmt::format("it ended with status {}", status);
    std::ifstream output(log_);
    constexpr std::string_view kMessage = "outflank: ";
    for (std::string line; std::getline(output, line);) {
      if (line.starts_with(kMessage)) last = line.substr(kMessage.size());
    }
    return last;
  }

 private:
  const SweepRun& run_;
  std::string log_;
  ChildProcess child_;
  bool stopped_ = false;
};

std::list<const SweepRun*> seed_by_seed(const SweepPlan& plan) {
  std::list<const SweepRun*> runs;
  for (int seed = 0; seed < plan.settings.front().runs.size(); ++seed) {
    for (const SweepSetting& setting : plan.settings) runs.push_back(&setting.runs[seed]);
  }
  return runs;
}

}  // namespace

std::map<std::filesystem::path, std::string> train_sweep(const SweepPlan& plan, const Interrupt& interrupt) {
  std::list<const SweepRun*> waiting = seed_by_seed(plan);
  const std::size_t total = waiting.size();
  std::list<TrainProcess> running;
  std::map<std::filesystem::path, std::string> failures;
  Progress progress;
  while (!interrupt.raised() && !(waiting.empty() && running.empty())) {
    for (; !waiting.empty() && running.size() < plan.jobs; waiting.pop_front()) {
      try {
        running.emplace_back(*waiting.front());
      } catch (const std::exception& error) {
        failures[waiting.front()->directory] = error.what();
      }
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    running.remove_if([&](TrainProcess& process) {
      if (!process.has_ended()) return false;
      if (const std::string failure = process.failure(); !failure.empty())
        failures[process.run().directory] = failure;
      return true;
    });
    const std::size_t ended = total - waiting.size() - running.size();
    progress.update(static_cast<double>(ended) / static_cast<double>(total),
                    fmt::format("{} of {} runs{}", ended, total,
                                failures.empty() ? "" : fmt::format(", {} failed", failures.size())));
  }
  for (TrainProcess& process : running) process.stop();  // all at once; their destructors wait for them
  return failures;
}

}  // namespace outflank::training
