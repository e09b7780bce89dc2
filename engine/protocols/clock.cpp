#include "engine/protocols/clock.h"

namespace outflank::engine {

Clock::Clock(double main_seconds, double period_seconds, int period_moves)
    : period_seconds_(period_seconds),
      period_moves_(period_seconds > 0 ? period_moves : 0),
      runs_(period_seconds > 0 ? period_moves > 0 : main_seconds > 0),
      left_(main_seconds) {
  if (left_ <= 0) start_period();
}

Clock Clock::japanese(double main_seconds, double period_seconds) {
  Clock clock(main_seconds, period_seconds, 1);
  clock.is_japanese_ = true;
  return clock;
}

void Clock::set_left(double seconds, int moves) {
  if (period_seconds_ > 0 && period_moves_ == 0) return;
  runs_ = runs_ || seconds > 0;
  left_ = seconds;
  moves_left_ = is_japanese_ && moves > 0 ? 1 : moves;
  if (left_ <= 0 && moves == 0) start_period();
}

void Clock::spend(double seconds) {
  left_ -= seconds;
  if (moves_left_ == 0 && left_ <= 0) {  // the main time ran out during this move
    const double overrun = -left_;
    start_period();
    left_ -= overrun;
  }
  if (moves_left_ == 1) {
    start_period();
  } else if (moves_left_ > 1) {
    --moves_left_;
  }
}

std::optional<TimeLeft> Clock::left() const {
  if (!runs_) return std::nullopt;
  if (moves_left_ > 0) return TimeLeft{.seconds = left_, .moves = moves_left_};
  // The periods to come guarantee each move this much, just as an increment would.
  const double period_share = period_moves_ > 0 ? period_seconds_ / period_moves_ : 0;
  return TimeLeft{.seconds = left_ + period_share, .increment = period_share};
}

void Clock::start_period() {
  left_ = period_seconds_;
  moves_left_ = period_moves_;
}

}  // namespace outflank::engine
