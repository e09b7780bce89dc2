#pragma once

// The small parts of the training loop's state that a manifest holds besides the totals.

#include <cstdint>

namespace outflank::training {

// A ceiling on the learning rate, which rises linearly from a step on. It is set when a resumed run's
// schedule would jump up, as it does for a larger budget, since a trained network loses much in a few steps
// at a suddenly higher rate.
struct WarmUp {
  std::int64_t step = 0;
  float factor = 1;  // on the peak rate, just before that step
};

// Sums since the last line of metrics.jsonl. They are saved so that a stop costs no line.
struct MetricsInterval {
  std::int64_t games = 0;
  std::int64_t steps = 0;
  std::int64_t simulations = 0;
  double seconds = 0;
  double policy_loss = 0;
  double value_loss = 0;
  double ownership_loss = 0;
  float rate_factor = 0;  // the latest
  double selfplay_seconds = 0;
  double learner_seconds = 0;

  // Of the rounds and the saves: their wall time, the part of it in which one thread worked alone, and the
  // time that all threads together spent on shared work.
  double loop_seconds = 0;
  double serial_seconds = 0;
  double parallel_seconds = 0;
};

}  // namespace outflank::training
