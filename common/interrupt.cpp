#include "common/interrupt.h"

#include "common/system.h"

namespace outflank::inline common {

const Interrupt& Interrupt::from_signals() {
  static constinit Interrupt interrupt;
  on_stop_signals([](int signal) { interrupt.raise(signal); });
  return interrupt;
}

}  // namespace outflank::inline common
