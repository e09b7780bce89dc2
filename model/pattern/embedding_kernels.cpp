#include "model/pattern/embedding_kernels.h"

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

}  // namespace outflank::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace outflank::model {

HWY_EXPORT(quantise_rows);

void quantise_embedding(std::span<const float> table, std::span<std::uint8_t> quantised) {
  HWY_DYNAMIC_DISPATCH(quantise_rows)(table, quantised);
}

}  // namespace outflank::model
#endif
