#include "model/pattern/learning/sparse_gradient.h"

#include <algorithm>

#include "model/pattern/patterns.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pattern/learning/sparse_gradient.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// This needs highway.h first.
#include "model/pattern/learning/strip-inl.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::model::HWY_NAMESPACE {

void add_rows(std::span<const int> fields, std::span<const std::int32_t> rows, std::span<const float> addends,
              std::size_t width, float* gradients, std::uint8_t* is_touched) {
  const std::size_t count = addends.size() / width;
  const std::size_t stride = rows.size() / count;
  const std::size_t look_ahead = 1 + 64 / fields.size();
  for (std::size_t sum = 0; sum < count; ++sum) {
    const std::int32_t* const picked = &rows[sum * stride];
    const std::int32_t* const coming = &rows[std::min(sum + look_ahead, count - 1) * stride];
    for (std::size_t column = 0; column < width; column += kStrip) {
      const Strip addend = Strip::at(&addends[sum * width + column]);
      for (const int field : fields) {
        Strip::prefetch(gradients + coming[field] * width + column);
        const std::size_t row = picked[field];
        addend.add_to(gradients + row * width + column);
        is_touched[row] = 1;
      }
    }
  }
}

// Writes the numbers of the rows that are marked, and returns how many there are.
std::size_t list_marked(const std::uint8_t* marks, int first, int end, std::int32_t* out) {
  const hn::RebindToSigned<FloatTag> d;
  std::size_t count = 0;
  int row = first;
  for (; row + kFloatLanes <= end; row += kFloatLanes) {
    const auto marked = hn::PromoteTo(d, hn::LoadU(hn::Rebind<std::uint8_t, FloatTag>(), marks + row));
    count += hn::CompressStore(hn::Iota(d, row), hn::Gt(marked, hn::Zero(d)), d, out + count);
  }
  for (; row < end; ++row) {
    if (marks[row] != 0) out[count++] = row;
  }
  return count;
}

void apply_rows(const SparseGradient::Rows& rows, float* table, float* moments, float rate) {
  constexpr std::size_t kLookAhead = 16;
  const std::size_t width = rows.width;
  const std::span<const std::int32_t> touched = rows.touched;
  for (std::size_t index = 0; index < touched.size(); ++index) {
    const std::size_t row = touched[index];
    const std::size_t coming = touched[std::min(index + kLookAhead, touched.size() - 1)];
    float* const gradient = &rows.gradients[row * width];
    float squares = 0;
    for (std::size_t column = 0; column < width; column += kStrip) {
      Strip::prefetch(table + coming * width + column);
      Strip::prefetch(&rows.gradients[coming * width + column]);
      squares += Strip::at(gradient + column).sum_of_squares();
    }
    const float step = rmsprop_step(moments[row], squares / static_cast<float>(width), rate, kRowMomentDecay);
    for (std::size_t column = 0; column < width; column += kStrip) {
      Strip moved = Strip::at(table + row * width + column);
      moved.add(gradient + column, step);
      moved.clamped(-kLargestEmbedding, kLargestEmbedding).store(table + row * width + column);
      Strip().store(gradient + column);
    }
  }
}

}  // namespace outflank::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace outflank::model {

HWY_EXPORT(add_rows);
HWY_EXPORT(list_marked);
HWY_EXPORT(apply_rows);

SparseGradient::SparseGradient(int rows, int width)
    : width_(width), gradients_(static_cast<std::size_t>(rows) * width), is_touched_(rows), touched_(rows) {}

void SparseGradient::add(std::span<const int> fields, std::span<const std::int32_t> rows,
                         std::span<const float> gradients) {
  HWY_DYNAMIC_DISPATCH(add_rows)(fields, rows, gradients, width_, gradients_.data(), is_touched_.data());
}

SparseGradient::Rows SparseGradient::take(const SparseFeatures::Field& field) {
  const std::span touched = std::span(touched_).subspan(field.first_row, field.rows);
  const std::size_t count = HWY_DYNAMIC_DISPATCH(list_marked)(is_touched_.data(), field.first_row,
                                                              field.first_row + field.rows, touched.data());
  std::fill_n(&is_touched_[field.first_row], field.rows, 0);
  return {touched.first(count), gradients_, width_};
}

void SparseGradient::Rows::apply(std::span<float> table, std::span<float> moments, float rate) const {
  HWY_DYNAMIC_DISPATCH(apply_rows)(*this, table.data(), moments.data(), rate);
}

}  // namespace outflank::model
#endif
