#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace outflank::model {

// Turns logits into probabilities, in place. The largest always counts as 1, so they cannot all underflow.
inline void softmax(std::span<float> logits) {
  if (logits.empty()) return;
  const float largest = std::ranges::max(logits);
  float sum = 0;
  for (float& entry : logits) {
    entry = std::exp(entry - largest);
    sum += entry;
  }
  for (float& entry : logits) entry /= sum;
}

}  // namespace outflank::model
