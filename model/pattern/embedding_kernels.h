#pragma once

// Vector code for the float32 embedding table.

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "common/aligned.h"

namespace outflank::model {

// To units of kEmbeddingStep, plus kEmbeddingZero.
inline constexpr int kEmbeddingZero = 128;
void quantise_embedding(std::span<const float> table, std::span<std::uint8_t> quantised);

inline constexpr float kRowMomentDecay = 0.99F;

// Brings a row's second moment up to date with its gradient's mean square, and returns what to multiply the
// gradient by.
inline float rmsprop_step(float& moment, float square, float rate, float decay) {
  moment = moment == 0 ? square : decay * moment + (1 - decay) * square;
  return -rate / (std::sqrt(moment) + 1e-12F);
}

// The gradient of one pattern's rows, kept only for the rows that a batch touched, so that a step costs what
// the batch touches and not what the table holds.
struct SparseGradient {
  SparseGradient(int first_row, int rows, int row_width)
      : first(first_row), width(row_width), slots(rows, -1) {}

  // Adds `count` gradients of `width` numbers each. The nth belongs to the table's row rows[n * stride].
  void add(const std::int32_t* rows, int stride, const float* gradients, int count);

  // An RMSProp step on the touched rows, with one second moment for each row, after which the gradient is
  // empty again. A row's moment decays only when the row is touched.
  void apply(std::span<float> table, std::span<float> moments, float rate);

  [[nodiscard]] std::span<float> rows_in(std::span<float> table) const {
    return table.subspan(static_cast<std::size_t>(first) * width, slots.size() * width);
  }

  int first;
  int width;
  std::vector<std::int32_t> slots;    // for each of the pattern's rows, its place in `touched`, or -1
  std::vector<std::int32_t> touched;  // counted from the pattern's first row
  AlignedVector<float> sums;          // [touched, width], and zero beyond
};

}  // namespace outflank::model
