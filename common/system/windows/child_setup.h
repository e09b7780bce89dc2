#pragma once

// What system/process.cpp needs of Windows beyond Boost.Process. It includes this after Boost.

#include <windows.h>

#include <csignal>

#include "common/system.h"

namespace outflank::inline common {

// Ties a child's life to ours, and keeps Ctrl-C from it. Its group is a job, which only we hold open.
struct Dependent : bp::extend::handler {
  Dependent(bp::group& group, int /*signal*/) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(group.native_handle(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  }

  template <class Executor>
  void on_setup(Executor& executor) const {
    executor.creation_flags |= CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW;
  }
};

inline constexpr int kKillSignal = SIGTERM;

// Only the ends that a child is given are inherited, and a write after its death only fails.
inline void keep_from_other_children(bp::async_pipe& /*pipe*/) {}
struct SpareReader {
  explicit SpareReader(bp::async_pipe& /*pipe*/) {}
};

inline void kill_child(bp::child& child) { TerminateProcess(child.native_handle(), 128 + SIGTERM); }

inline void request_stop(bp::child& child) { kill_child(child); }

inline ChildProcess::Ending ending_of(const bp::child& child) { return {.status = child.exit_code()}; }

}  // namespace outflank::inline common
