#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <optional>

#include "common/interrupt.h"

namespace outflank::python {

// Runs long work on another thread, without the GIL, while the Python thread that asked for it answers Ctrl-C
// and runs whatever Python code the work needs. So the user's function is never called twice at once, and it
// sees the caller's thread-local state: torch.no_grad(), the CUDA device, a debugger.
class JobRunner {
 public:
  // The job must end soon after this is raised.
  [[nodiscard]] const Interrupt& interrupt() const { return interrupt_; }

  // Call it with the GIL. An exception from a signal handler or from a call_python() stops the job, and is
  // rethrown here in place of any that the job throws. Throws if another job of this runner is under way.
  void run(const std::function<void()>& job);

  // For the job's threads: runs `task` on the Python thread, with the GIL, and waits for it. Throws
  // engine::Interrupted if it failed, or if the job is being stopped.
  void call_python(const std::function<void()>& task);

  // Python ends a daemon thread at exit by unwinding its stack when it next takes the GIL, which aborts the
  // process if there is C++ on that stack. So before then, this stops the jobs of all other threads, and
  // waits for them. Their calls of run(), and any later ones, raise SystemExit.
  static void stop_jobs_for_exit();

  // In a forked child, where the other threads' jobs do not exist.
  static void forget_jobs();

 private:
  struct Call {
    const std::function<void()>* task;
    std::promise<bool> succeeded;
  };

  std::exception_ptr serve_until_done(bool polls_signals);
  std::optional<Call> wait_for_call(bool polls_signals);
  void set_done(bool done);
  [[nodiscard]] bool is_done();

  Interrupt interrupt_;
  std::atomic_flag running_;
  std::mutex mutex_;  // guards the next two
  std::deque<Call> calls_;
  bool done_ = false;
  std::condition_variable changed_;
};

}  // namespace outflank::python
