#pragma once

#include "training/config/config.h"

namespace outflank::training {

// About the most memory that the parts of a run come to hold, in bytes.
struct Footprint {
  double replay = 0;
  double games = 0;
  double trees = 0;
  double network = 0;
  double learner = 0;
  double data = 0;

  [[nodiscard]] double total() const;
};

Footprint estimate_footprint(const RunConfig& config, int threads);

// Throws InputError, with the estimate and the keys to lower, if it is more than `available` bytes.
void check_fits(const Footprint& footprint, double available);

}  // namespace outflank::training
