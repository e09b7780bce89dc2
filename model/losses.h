#pragma once

namespace outflank::model {

// Means over the positions of a step, each by the weights of its targets.
struct Losses {
  double policy = 0;     // cross-entropy, in nats
  double value = 0;      // squared error, in the units of ValueScale::steepness()
  double ownership = 0;  // squared error for each square

  Losses& operator+=(const Losses& more) {
    policy += more.policy;
    value += more.value;
    ownership += more.ownership;
    return *this;
  }
};

}  // namespace outflank::model
