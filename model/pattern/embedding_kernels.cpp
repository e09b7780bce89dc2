#include "model/pattern/embedding_kernels.h"

#include <algorithm>

#include "model/pattern/patterns.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pattern/embedding_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace outflank::model::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using RowTag = hn::CappedTag<float, 16>;
constexpr int kRowLanes = hn::MaxLanes(RowTag());

void quantise_rows(std::span<const float> table, std::span<std::uint8_t> quantised) {
  const RowTag d;
  const hn::Rebind<std::uint8_t, RowTag> bytes;
  for (std::size_t index = 0; index < table.size(); index += kRowLanes) {
    const auto steps =
        hn::MulAdd(hn::LoadU(d, &table[index]), hn::Set(d, 1 / kEmbeddingStep), hn::Set(d, kEmbeddingZero));
    hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(steps)), bytes, &quantised[index]);
  }
}

void add_rows(SparseGradient& gradient, const std::int32_t* rows, int stride, const float* addends,
              int count) {
  const RowTag d;
  const int width = gradient.width;
  const int first = gradient.first;
  int used = static_cast<int>(gradient.touched.size());
  gradient.touched.resize(used + count);
  const std::size_t most = std::min(gradient.touched.size(), gradient.slots.size()) * width;
  gradient.sums.resize(std::max(gradient.sums.size(), most));
  std::int32_t* const slots = gradient.slots.data();
  std::int32_t* const touched = gradient.touched.data();
  float* const sums = gradient.sums.data();

  for (int index = 0; index < count; ++index, addends += width) {
    // Whether a row is new cannot be predicted, so this is written without a branch.
    const int row = rows[index * stride] - first;
    const int is_new = slots[row] < 0 ? 1 : 0;
    const int slot = slots[row] += is_new * (used + 1);
    touched[used] = row;
    used += is_new;
    for (int column = 0; column < width; column += kRowLanes) {
      float* const sum = sums + slot * width + column;
      hn::Store(hn::Add(hn::Load(d, sum), hn::LoadU(d, addends + column)), d, sum);
    }
  }
  gradient.touched.resize(used);
}

void apply_rows(SparseGradient& gradient, std::span<float> table, std::span<float> moments, float rate) {
  constexpr std::size_t kLookAhead = 12;
  const RowTag d;
  const int width = gradient.width;
  const std::span<const std::int32_t> touched = gradient.touched;
  float* const rows = gradient.rows_in(table).data();
  for (std::size_t slot = 0; slot < touched.size(); ++slot) {
    const std::size_t coming = touched[std::min(slot + kLookAhead, touched.size() - 1)];
    for (int column = 0; column < width; column += 16) __builtin_prefetch(rows + coming * width + column);

    float* const sum = &gradient.sums[slot * width];
    auto squares = hn::Zero(d);
    for (int column = 0; column < width; column += kRowLanes) {
      squares = hn::MulAdd(hn::Load(d, sum + column), hn::Load(d, sum + column), squares);
    }
    const float square = hn::GetLane(hn::SumOfLanes(d, squares)) / static_cast<float>(width);
    const auto step =
        hn::Set(d, rmsprop_step(moments[gradient.first + touched[slot]], square, rate, kRowMomentDecay));

    float* const row = rows + static_cast<std::size_t>(touched[slot]) * width;
    for (int column = 0; column < width; column += kRowLanes) {
      const auto moved = hn::MulAdd(step, hn::Load(d, sum + column), hn::LoadU(d, row + column));
      hn::StoreU(hn::Clamp(moved, hn::Set(d, -kLargestEmbedding), hn::Set(d, kLargestEmbedding)), d,
                 row + column);
      hn::Store(hn::Zero(d), d, sum + column);
    }
    gradient.slots[touched[slot]] = -1;
  }
  gradient.touched.clear();
}

}  // namespace outflank::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace outflank::model {

HWY_EXPORT(quantise_rows);
HWY_EXPORT(add_rows);
HWY_EXPORT(apply_rows);

void quantise_embedding(std::span<const float> table, std::span<std::uint8_t> quantised) {
  HWY_DYNAMIC_DISPATCH(quantise_rows)(table, quantised);
}

void SparseGradient::add(const std::int32_t* rows, int stride, const float* gradients, int count) {
  HWY_DYNAMIC_DISPATCH(add_rows)(*this, rows, stride, gradients, count);
}

void SparseGradient::apply(std::span<float> table, std::span<float> moments, float rate) {
  HWY_DYNAMIC_DISPATCH(apply_rows)(*this, table, moments, rate);
}

}  // namespace outflank::model
#endif
