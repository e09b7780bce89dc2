#pragma once

#include <atomic>

namespace outflank::inline common {

// A stop flag, which a signal handler may set. Long jobs take a reference to one and poll it; tests raise
// their own.
class Interrupt {
 public:
  // The one that SIGINT, SIGTERM, SIGHUP and SIGUSR1 raise from this call on, instead of ending the process.
  static const Interrupt& from_signals();

  void raise(int signal) { signal_.store(signal, std::memory_order_relaxed); }
  void lower() { raise(0); }  // for one that stops many jobs in turn
  [[nodiscard]] bool raised() const { return signal_.load(std::memory_order_relaxed) != 0; }

  // 0, or the shell's status for the signal: 130 for Ctrl-C, 143 for SIGTERM.
  [[nodiscard]] int exit_status() const { return raised() ? 128 + signal_ : 0; }

 private:
  std::atomic<int> signal_ = 0;
};

}  // namespace outflank::inline common
