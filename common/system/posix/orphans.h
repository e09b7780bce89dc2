#pragma once

namespace outflank::inline common {

// Asks the system to send this process the signal when its parent ends. Safe between fork and exec.
void signal_when_orphaned(int signal);

}  // namespace outflank::inline common
