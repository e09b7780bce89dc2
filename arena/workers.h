#pragma once

#include <functional>
#include <string>

#include "engine/watchdog.h"

namespace outflank::arena {

// Runs `work`, which makes and uses players, on each of `threads` threads. A failure in one stops the others.
// Returns the message of the first external engine to fail, if any did; other failures are thrown.
std::string run_workers(int threads, engine::Watchdog& watchdog, const std::function<void()>& work);

}  // namespace outflank::arena
