#pragma once

// What system/process.cpp needs of Linux and macOS beyond Boost.Process. It includes this after Boost.

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "common/system.h"
#include "common/system/posix/orphans.h"

namespace outflank::inline common {

// Ties a child's life to ours. Its process group already keeps Ctrl-C from it.
struct Dependent : bp::extend::handler {
  Dependent(bp::group& /*group*/, int signal) : orphan_signal(signal) {}

  template <class Executor>
  void on_exec_setup(Executor& /*executor*/) const {
    signal_when_orphaned(orphan_signal);
  }

  int orphan_signal;
};

inline constexpr int kKillSignal = SIGKILL;

inline void keep_from_other_children(bp::async_pipe& pipe) {
  for (const int end : {pipe.native_source(), pipe.native_sink()}) fcntl(end, F_SETFD, FD_CLOEXEC);
}

// A second reading end for a child's input, so that a write after its death raises no SIGPIPE.
class SpareReader {
 public:
  explicit SpareReader(bp::async_pipe& pipe) : descriptor_(fcntl(pipe.native_source(), F_DUPFD_CLOEXEC, 0)) {}
  SpareReader(const SpareReader&) = delete;
  SpareReader& operator=(const SpareReader&) = delete;
  ~SpareReader() { close(descriptor_); }

 private:
  int descriptor_;
};

inline void request_stop(bp::child& child) { kill(child.id(), SIGTERM); }

inline void kill_child(bp::child& child) { kill(child.id(), SIGKILL); }

inline ChildProcess::Ending ending_of(const bp::child& child) {
  const int status = child.native_exit_code();
  if (!WIFSIGNALED(status)) return {.status = WEXITSTATUS(status)};
  return {.signal = fmt::format("{} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)))};
}

}  // namespace outflank::inline common
