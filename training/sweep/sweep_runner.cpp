#include "training/sweep/sweep_runner.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <list>
#include <optional>
#include <system_error>
#include <thread>

#include "common/files.h"
#include "common/progress.h"

namespace outflank::training {
namespace {

// This program, training one run. Its config and its output are beside the run's directory, as .yaml and
// .log.
class TrainProcess {
 public:
  explicit TrainProcess(const SweepRun& run) : run_(run), log_(run.directory.string() + ".log") {
    std::string config = std::filesystem::absolute(run.directory).string() + ".yaml";
    std::filesystem::create_directories(run.directory.parent_path());
    write_file(config, run.config.to_yaml());
    std::string program = "outflank";
    std::string command = "train";
    std::string directory = "--run-dir=" + run.directory.string();
    const std::array<char*, 5> words = {program.data(), command.data(), config.data(), directory.data(),
                                        nullptr};
    pid_ = fork();
    if (pid_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
    if (pid_ > 0) return;
    setpgid(0, 0);                     // Ctrl-C reaches it once, from the sweep
    prctl(PR_SET_PDEATHSIG, SIGTERM);  // and if the sweep is killed, it saves and stops
    const int output = open(log_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (output >= 0 && dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0)
      execv("/proc/self/exe", words.data());
    _exit(127);
  }
  TrainProcess(const TrainProcess&) = delete;
  TrainProcess& operator=(const TrainProcess&) = delete;

  ~TrainProcess() {
    stop();
    if (!status_) waitpid(pid_, nullptr, 0);
  }

  [[nodiscard]] const SweepRun& run() const { return run_; }

  void stop() {
    if (!status_ && !std::exchange(stopped_, true)) kill(pid_, SIGTERM);
  }

  bool has_ended() {
    if (int status = 0; !status_ && waitpid(pid_, &status, WNOHANG) == pid_) status_ = status;
    return status_.has_value();
  }

  // Once it has ended: empty if all went well, and else the cause.
  [[nodiscard]] std::string failure() const {
    if (WIFSIGNALED(*status_))
      return fmt::format("it was ended by a signal: {}", strsignal(WTERMSIG(*status_)));
    if (WEXITSTATUS(*status_) == 0) return "";
    if (WEXITSTATUS(*status_) > 128) return "it was stopped by a signal, and saved";
    std::string last = fmt::format("it ended with status {}", WEXITSTATUS(*status_));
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
  pid_t pid_;
  bool stopped_ = false;
  std::optional<int> status_;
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
