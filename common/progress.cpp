#include "common/progress.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "common/system.h"

namespace outflank::inline common {
namespace {

constexpr double kBarSeconds = 0.25;
constexpr double kLineSeconds = 5;
constexpr int kBarWidth = 12;

}  // namespace

Progress::Progress()
    : terminal_(is_terminal(stderr)), next_seconds_(terminal_ ? kBarSeconds : kLineSeconds) {}

void Progress::update(double done, std::string_view status) {
  const double now = stopwatch_.seconds();
  done = std::min(done, 1.0);
  if (first_done_ < 0) {
    first_done_ = done;
    first_seconds_ = now;
  }
  if (now < next_seconds_) return;
  next_seconds_ = now + (terminal_ ? kBarSeconds : std::clamp(now / 10, kLineSeconds, 60.0));

  std::string line;
  if (done >= 0) {
    const auto filled = static_cast<std::size_t>(done * kBarWidth);
    if (terminal_) line = fmt::format("[{:<{}}] ", std::string(filled, '#'), kBarWidth);
    line += fmt::format("{:3.0f}%  ", 100 * done);
    if (done > first_done_) {
      line += format_duration((now - first_seconds_) * (1 - done) / (done - first_done_)) + " left  ";
    }
  } else {
    line = format_duration(now) + "  ";
  }
  line += status;
  line = terminal_ ? "\r" + line.substr(0, terminal_columns() - 1) + "\x1b[K" : line + "\n";
  std::fputs(line.c_str(), stderr);
  bar_shown_ = terminal_;
}

void Progress::clear() {
  if (bar_shown_) std::fputs("\r\x1b[K", stderr);
  bar_shown_ = false;
}

std::string format_duration(double seconds) {
  const long whole = std::lround(seconds);
  if (whole < 60) return fmt::format("{}s", whole);
  if (whole < 3600) return fmt::format("{}m{:02}s", whole / 60, whole % 60);
  return fmt::format("{}h{:02}m", whole / 3600, whole / 60 % 60);
}

}  // namespace outflank::inline common
