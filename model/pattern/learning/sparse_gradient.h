#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "common/aligned.h"
#include "model/network.h"

namespace outflank::model {

inline constexpr float kRowMomentDecay = 0.99F;

// Brings a row's second moment up to date with its gradient's mean square, and returns what to multiply the
// gradient by.
inline float rmsprop_step(float& moment, float square, float rate, float decay) {
  moment = moment == 0 ? square : decay * moment + (1 - decay) * square;
  return -rate / (std::sqrt(moment) + 1e-12F);
}

// The embedding table's gradient. It notes which rows a batch touched, so that a step costs what the batch
// touches and not what the table holds. Threads may work on different fields at once.
class SparseGradient {
 public:
  // The rows of one field that have a gradient.
  struct Rows {
    std::span<const std::int32_t> touched;  // in rising order
    std::span<float> gradients;             // [row of the whole table, width]
    int width;

    // An RMSProp step on them, with one second moment for each row, after which their gradients are zero
    // again. A row's moment decays only when the row is touched.
    void apply(std::span<float> table, std::span<float> moments, float rate) const;
  };

  SparseGradient(int rows, int width);

  // An embedding's gradient is that of the sum it went into. `rows` is [sum, field] and `gradients` is
  // [sum, width]. Several fields at once are faster than each alone, since the gradients are read once.
  void add(std::span<const int> fields, std::span<const std::int32_t> rows, std::span<const float> gradients);

  // Those that were touched since the last call for this field, whose list it overwrites.
  Rows take(const SparseFeatures::Field& field);

 private:
  int width_;
  AlignedVector<float> gradients_;
  std::vector<std::uint8_t> is_touched_;
  std::vector<std::int32_t> touched_;  // each field's list begins at its first row
};

}  // namespace outflank::model
