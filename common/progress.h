#pragma once

#include <string>
#include <string_view>

#include "common/stopwatch.h"

namespace outflank::inline common {

// Progress on standard error: a bar with the time left on a terminal, a plain line now and then elsewhere.
// A job that ends within a moment shows nothing. For use by one thread at a time.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  // Call as often as is convenient. `done` runs from 0 to 1, and is negative if the end is unknown.
  void update(double done, std::string_view status);

  // Removes the bar, so that other text can be printed. The next update brings it back.
  void clear();

 private:
  Stopwatch stopwatch_;
  bool terminal_;
  bool bar_shown_ = false;
  double next_seconds_;
  double first_done_ = -1;  // a resumed job does not start at 0
  double first_seconds_ = 0;
};

// Such as "45s", "2m05s" or "1h30m".
std::string format_duration(double seconds);

}  // namespace outflank::inline common
