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
#elif HWY_ARCH_WASM
// WebAssembly multiplies nothing narrower than 16 bits. A weight in the high byte of a lane keeps its sign,
// and takes one instruction to put there, so a block is summed at 256 times its value.
struct BlockSum {
  using Shorts = hn::Repartition<std::int16_t, Ints>;

  template <class Unsigned, class Signed>
  HWY_INLINE void add(Unsigned activations, Signed weights) {
    const auto inputs = hn::BitCast(Shorts(), activations);
    const auto pairs = hn::BitCast(Shorts(), weights);
    const auto low = hn::Set(Shorts(), 0xFF);
    const auto even = hn::WidenMulPairwiseAdd(Ints(), hn::And(inputs, low), hn::ShiftLeft<8>(pairs));
    const auto odd = hn::WidenMulPairwiseAdd(Ints(), hn::ShiftRight<8>(inputs), hn::AndNot(low, pairs));
    block = hn::Add(block, hn::Add(even, odd));
  }
  HWY_INLINE void end_block() {
    total = hn::Add(total, hn::ShiftRight<8>(block));
    block = hn::Zero(Ints());
  }

  hn::Vec<Ints> block;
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
