#pragma once

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <map>
#include <thread>

#include "tests/support/program.h"

namespace outflank::testing {

using Environment = std::map<std::string, std::string>;

// The built program, running while the test goes on. It is killed at the end of the test.
class Background {
 public:
  explicit Background(std::vector<std::string> arguments, const Environment& environment = {}) {
    write_file(streams_ / "out", "");
    write_file(streams_ / "err", "");
    arguments.insert(arguments.begin(), OUTFLANK_PROGRAM);
    std::vector<char*> words(arguments.size() + 1);
    for (std::size_t index = 0; index < arguments.size(); ++index) words[index] = arguments[index].data();
    pid_ = fork();
    if (pid_ < 0) throw std::runtime_error("cannot start the program");
    if (pid_ > 0) return;
    for (const auto& [name, value] : environment) setenv(name.c_str(), value.c_str(), 1);
    dup2(open((streams_ / "out").c_str(), O_WRONLY), STDOUT_FILENO);
    dup2(open((streams_ / "err").c_str(), O_WRONLY), STDERR_FILENO);
    execv(words[0], words.data());
    _exit(127);
  }
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background() {
    signal(SIGKILL);
    has_ended(0);
  }

  void signal(int number) const {
    if (!ended_) kill(pid_, number);
  }

  // False if the program ends first.
  template <class Condition>
  bool wait_until(Condition condition) {
    while (!condition()) {
      if (has_ended(WNOHANG)) return condition();
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return true;
  }

  [[nodiscard]] std::string err() const { return read_file(streams_ / "err"); }

  // Waits for the end. Death by a signal gives minus its number as the status.
  ProgramResult finish() {
    has_ended(0);
    return {WIFEXITED(status_) ? WEXITSTATUS(status_) : -WTERMSIG(status_), read_file(streams_ / "out"),
            err()};
  }

  // After finish().
  [[nodiscard]] double peak_megabytes() const { return static_cast<double>(usage_.ru_maxrss) / 1000; }

 private:
  bool has_ended(int options) { return ended_ = ended_ || wait4(pid_, &status_, options, &usage_) == pid_; }

  TempDir streams_;
  pid_t pid_;
  bool ended_ = false;
  int status_ = 0;
  rusage usage_{};
};

}  // namespace outflank::testing
