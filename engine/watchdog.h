#pragma once

#include <chrono>
#include <condition_variable>
#include <csignal>
#include <functional>
#include <mutex>
#include <thread>

#include "common/interrupt.h"
#include "common/stopwatch.h"

namespace outflank::engine {

// An interrupt for one job. It is raised when the outer one is, when the job's time is up, or on demand.
class Watchdog {
 public:
  // `tick`, if given, is called every few milliseconds from the watchdog's own thread.
  Watchdog(const Interrupt& outer, double seconds, std::function<void()> tick = {})
      : thread_([this, &outer, seconds, on_tick = std::move(tick)](const std::stop_token& ended) {
          std::unique_lock lock(mutex_);
          while (!ended.stop_requested()) {
            if (outer.raised() || stopwatch_.seconds() >= seconds) stop();
            if (on_tick) on_tick();
            never_notified_.wait_for(lock, ended, std::chrono::milliseconds(5), [] { return false; });
          }
        }) {
    if (outer.raised() || seconds <= 0) stop();
  }

  void stop() { interrupt_.raise(SIGTERM); }
  [[nodiscard]] const Interrupt& interrupt() const { return interrupt_; }

 private:
  Interrupt interrupt_;
  Stopwatch stopwatch_;
  std::mutex mutex_;
  std::condition_variable_any never_notified_;  // made here, since it allocates and the thread must not throw
  std::jthread thread_;
};

}  // namespace outflank::engine
