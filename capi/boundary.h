#pragma once

// What every function of the C interface does at the boundary: it checks its pointers, and turns exceptions
// into statuses.

#include <outflank.h>

#include <csignal>
#include <string>

#include "common/error.h"
#include "common/in_range.h"
#include "common/interrupt.h"
#include "engine/players/player.h"

struct outflank_position {
  outflank::engine::LiveGame game;
};

namespace outflank::capi {

// The status of the exception that is being handled, whose message it keeps for outflank_last_error().
outflank_status report_exception() noexcept;

template <class Work>
outflank_status guarded(Work work) noexcept {
  try {
    work();
    return OUTFLANK_OK;
  } catch (...) {
    return report_exception();
  }
}

template <class Pointee>
Pointee* required(Pointee* pointer, const char* name) {
  if (pointer == nullptr) throw InputError(std::string(name) + " is NULL");
  return pointer;
}

// As guarded(), for work that the interrupt stops. However the work ends, it uses up a request to stop.
template <class Handle, class Work>
outflank_status stoppable(Handle* handle, Work work) noexcept {
  const outflank_status status = guarded(work);
  if (handle != nullptr) handle->interrupt.lower();
  return status;
}

}  // namespace outflank::capi
