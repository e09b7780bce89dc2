#pragma once

#include <optional>

#include "engine/time_control.h"

namespace outflank::engine {

// One side's clock, as GTP has it: a main time, and then Canadian byo-yomi, which is periods in each of which
// some moves must be made.
class Clock {
 public:
  // With no period, the main time is all. A period of no moves means that there is no limit, as does no time.
  Clock(double main_seconds = 0, double period_seconds = 0, int period_moves = 0);

  // Japanese byo-yomi: after the main time, a period for each move. The spare periods are never planned on.
  static Clock japanese(double main_seconds, double period_seconds);

  // The controller's word on what is left: of a period and its moves, or of the main time if `moves` is 0.
  // In Japanese byo-yomi, `moves` counts periods.
  void set_left(double seconds, int moves);

  // Keeps the time, for a controller that does not say.
  void spend(double seconds);

  // Nothing if there is no limit.
  [[nodiscard]] std::optional<TimeLeft> left() const;

 private:
  void start_period();

  double period_seconds_;
  int period_moves_;
  bool is_japanese_ = false;
  bool runs_;
  double left_;
  int moves_left_ = 0;  // in this period; 0 during the main time
};

}  // namespace outflank::engine
