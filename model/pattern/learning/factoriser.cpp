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

HWY_BEFORE_NAMESPACE();
namespace outflank::model::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void add_to_factors(const SparseGradient& gradient, std::span<const std::uint16_t> rows, int factors,
                    float* sums) {
  const hn::CappedTag<float, 16> d;
  const std::size_t width = gradient.width;
  constexpr std::size_t kLookAhead = 16;
  const std::span<const std::int32_t> touched = gradient.touched;
  for (std::size_t slot = 0; slot < touched.size(); ++slot) {
    __builtin_prefetch(&rows[touched[std::min(slot + kLookAhead, touched.size() - 1)] * factors]);
    for (std::size_t column = 0; column < width; column += 2 * hn::MaxLanes(d)) {
      const auto left = hn::Load(d, &gradient.sums[slot * width + column]);
      const auto right = hn::Load(d, &gradient.sums[slot * width + column + hn::MaxLanes(d)]);
      for (const std::size_t row : rows.subspan(touched[slot] * factors, factors)) {
        float* const sum = sums + row * width + column;
        hn::StoreU(hn::Add(hn::LoadU(d, sum), left), d, sum);
        hn::StoreU(hn::Add(hn::LoadU(d, sum + hn::MaxLanes(d)), right), d, sum + hn::MaxLanes(d));
      }
    }
  }
}

void add_from_factors(const float* changes, std::span<const std::uint16_t> rows, int factors, int width,
                      float* table) {
  const hn::CappedTag<float, 16> d;
  for (; !rows.empty(); rows = rows.subspan(factors), table += width) {
    for (int column = 0; column < width; column += hn::MaxLanes(d)) {
      auto sum = hn::LoadU(d, table + column);
      for (const std::size_t row : rows.first(factors))
        sum = hn::Add(sum, hn::LoadU(d, changes + row * width + column));
      hn::StoreU(hn::Clamp(sum, hn::Set(d, -kLargestEmbedding), hn::Set(d, kLargestEmbedding)), d,
                 table + column);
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

void Factoriser::add(const SparseGradient& gradient) {
  HWY_DYNAMIC_DISPATCH(add_to_factors)(gradient, rows_, factors_, gradients_.data());
}

void Factoriser::apply(std::span<float> table, float rate) {
  const int width = static_cast<int>(gradients_.size() / moments_.size());
  for (std::size_t row = 0; row < moments_.size(); ++row) {
    const std::span<float> gradient = gradients_.subspan(row * width, width);
    const float squares = std::transform_reduce(gradient.begin(), gradient.end(), gradient.begin(), 0.0F);
    if (squares == 0) continue;
    const float step = rmsprop_step(moments_[row], squares / static_cast<float>(width), rate, kMomentDecay);
    for (float& number : gradient) number *= step;
  }
  HWY_DYNAMIC_DISPATCH(add_from_factors)
  (gradients_.data(), rows_, factors_, width, &table[static_cast<std::size_t>(first_row_) * width]);
  std::ranges::fill(gradients_, 0.0F);
}

}  // namespace outflank::model
#endif
