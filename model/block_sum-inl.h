// The inner step of a TiledLayer's matrix product. Highway includes this file once for each target, hence the
// unusual guard.

#if defined(OUTFLANK_BLOCK_SUM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OUTFLANK_BLOCK_SUM_INL_H
#undef OUTFLANK_BLOCK_SUM_INL_H
#else
#define OUTFLANK_BLOCK_SUM_INL_H
#endif

#include <hwy/highway.h>

#include "model/old_highway-inl.h"
#include "model/quantised_layer.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::model::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Ints = hn::CappedTag<std::int32_t, TiledLayer::kPanel>;
using Floats = hn::Rebind<float, Ints>;

// Sums of products of bytes, each 32-bit lane's four at a time, over at most a TiledLayer's block.
#if HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3_DL && HWY_TARGET <= HWY_SSSE3
struct BlockSum {
  using Shorts = hn::Repartition<std::int16_t, Ints>;

  template <class Unsigned, class Signed>
  HWY_INLINE void add(Unsigned activations, Signed weights) {
    block = hn::Add(block, hn::SatWidenMulPairwiseAdd(Shorts(), activations, weights));
    asm("" : "+v"(block.raw));  // or GCC reorders the additions, and runs out of registers
  }
  HWY_INLINE void end_block() {
    total = hn::Add(total, hn::WidenMulPairwiseAdd(Ints(), block, hn::Set(Shorts(), 1)));
    block = hn::Zero(Shorts());
  }

  hn::Vec<Shorts> block;
  hn::Vec<Ints> total;
};
#else
struct BlockSum {
  HWY_INLINE BlockSum() : total(hn::Zero(Ints())) {}  // on NEON, {} leaves a vector as it finds it

  template <class Unsigned, class Signed>
  HWY_INLINE void add(Unsigned activations, Signed weights) {
    total = hn::SumOfMulQuadAccumulate(Ints(), activations, weights, total);
  }
  HWY_INLINE void end_block() {}

  hn::Vec<Ints> total;
};
#endif

}  // namespace outflank::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
