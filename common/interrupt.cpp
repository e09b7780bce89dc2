#include "common/interrupt.h"

#include <csignal>
#include <initializer_list>

namespace outflank::inline common {

const Interrupt& Interrupt::from_signals() {
  static constinit Interrupt interrupt;
  struct sigaction action{};
  action.sa_handler = [](int signal) { interrupt.raise(signal); };
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  struct sigaction hangup{};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);  // nohup ignores it on purpose
  // mpirun and Slurm pass this one on as a warning, and it counts as SIGTERM.
  action.sa_handler = [](int /*signal*/) { interrupt.raise(SIGTERM); };
  sigaction(SIGUSR1, &action, nullptr);
  return interrupt;
}

}  // namespace outflank::inline common
