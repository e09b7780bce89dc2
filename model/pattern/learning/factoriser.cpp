#include "model/pattern/learning/factoriser.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/pattern/patterns.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pattern/learning/factoriser.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// This needs highway.h first.
#include "model/pattern/learning/strip-inl.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::model::HWY_NAMESPACE {

void add_to_factors(const SparseGradient::Rows& from, int first_row, std::span<const std::uint16_t> rows,
                    int factors, float* sums) {
  constexpr std::size_t kLookAhead = 8;
  const std::size_t width = from.width;
  const std::span<const std::int32_t> touched = from.touched;
  for (std::size_t index = 0; index < touched.size(); ++index) {
    const std::size_t row = touched[index];
    const std::size_t coming = touched[std::min(index + kLookAhead, touched.size() - 1)];
    __builtin_prefetch(
        &rows[(touched[std::min(index + 3 * kLookAhead, touched.size() - 1)] - first_row) * factors]);
    const std::uint16_t* const own_factors = &rows[(row - first_row) * factors];
    const std::uint16_t* const coming_factors = &rows[(coming - first_row) * factors];
    for (std::size_t column = 0; column < width; column += kStrip) {
      Strip::prefetch(&from.gradients[coming * width + column]);
      const Strip gradient = Strip::at(&from.gradients[row * width + column]);
      for (int factor = 0; factor < factors; ++factor) {
        Strip::prefetch(sums + coming_factors[factor] * width + column);
        gradient.add_to(sums + own_factors[factor] * width + column);
      }
    }
  }
}

// Turns each row's gradient into its step.
void take_steps(std::span<float> gradients, std::span<float> moments, float rate) {
  const std::size_t width = gradients.size() / moments.size();
  for (float* row = gradients.data(); float& moment : moments) {
    float squares = 0;
    for (std::size_t column = 0; column < width; column += kStrip)
      squares += Strip::at(row + column).sum_of_squares();
    if (squares > 0) {
      const float step =
          rmsprop_step(moment, squares / static_cast<float>(width), rate, Factoriser::kMomentDecay);
      for (float& number : std::span(row, width)) number *= step;
    }
    row += width;
  }
}

void add_from_factors(const float* changes, std::span<const std::uint16_t> rows, int factors, int width,
                      float* table) {
  for (; !rows.empty(); rows = rows.subspan(factors), table += width) {
    for (int column = 0; column < width; column += kStrip) {
      Strip sum = Strip::at(table + column);
      for (const std::size_t row : rows.first(factors)) sum.add(changes + row * width + column);
      sum.clamped(-kLargestEmbedding, kLargestEmbedding).store(table + column);
    }
  }
}

}  // namespace outflank::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace outflank::model {
namespace {

int rows_of(const SparseFeatures::Factor& factor) {
  return std::accumulate(factor.begin(), factor.end(), 1, [](int rows, int /*place*/) { return 3 * rows; });
}

}  // namespace

HWY_EXPORT(add_to_factors);
HWY_EXPORT(take_steps);
HWY_EXPORT(add_from_factors);

int Factoriser::count_rows(std::span<const SparseFeatures::Field> fields) {
  int rows = 0;
  for (const SparseFeatures::Field& field : fields) {
    for (const SparseFeatures::Factor& factor : field.factors) rows += rows_of(factor);
  }
  return rows;
}

std::vector<std::uint16_t> Factoriser::factor_rows(const SparseFeatures::Field& field) {
  std::vector<std::uint16_t> rows;
  for (int row = 0; row < field.rows; ++row) {
    for (int first = 0; const SparseFeatures::Factor& factor : field.factors) {
      int own = 0;
      for (const int place : factor) own = 3 * own + row / place % 3;
      rows.push_back(static_cast<std::uint16_t>(first + own));
      first += rows_of(factor);
    }
  }
  return rows;
}

Factoriser::Factoriser(const SparseFeatures::Field& field, std::span<float> gradients,
                       std::span<float> moments)
    : first_row_(field.first_row),
      factors_(static_cast<int>(field.factors.size())),
      rows_(factor_rows(field)),
      gradients_(gradients),
      moments_(moments) {}

void Factoriser::add(const SparseGradient::Rows& rows) {
  HWY_DYNAMIC_DISPATCH(add_to_factors)(rows, first_row_, rows_, factors_, gradients_.data());
}

void Factoriser::apply(std::span<float> table, float rate) {
  const int width = static_cast<int>(gradients_.size() / moments_.size());
  HWY_DYNAMIC_DISPATCH(take_steps)(gradients_, moments_, rate);
  HWY_DYNAMIC_DISPATCH(add_from_factors)
  (gradients_.data(), rows_, factors_, width, &table[static_cast<std::size_t>(first_row_) * width]);
  std::ranges::fill(gradients_, 0.0F);
}

}  // namespace outflank::model
#endif
