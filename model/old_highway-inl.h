// What the matrix kernel needs and Debian 12's Highway 1.0.3 lacks. Include it after highway.h.

#if defined(OUTFLANK_OLD_HIGHWAY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OUTFLANK_OLD_HIGHWAY_INL_H
#undef OUTFLANK_OLD_HIGHWAY_INL_H
#else
#define OUTFLANK_OLD_HIGHWAY_INL_H
#endif

#ifndef HWY_REGISTERS
#define HWY_REGISTERS (HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3 ? 16 : 32)
#endif

#if HWY_MAJOR == 1 && HWY_MINOR == 0 && HWY_PATCH <= 3
HWY_BEFORE_NAMESPACE();
namespace hwy::HWY_NAMESPACE {

// For whole vectors or 32 bytes, and unsigned bytes under 128.
template <class Shorts, class Unsigned, class Signed>
HWY_INLINE Vec<Shorts> SatWidenMulPairwiseAdd([[maybe_unused]] Shorts shorts, Unsigned a, Signed b) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  if constexpr (sizeof a == 64) {
    return {_mm512_maddubs_epi16(a.raw, b.raw)};
  } else {
    return {_mm256_maddubs_epi16(a.raw, b.raw)};
  }
#else
  const auto low = [](auto pairs) HWY_ATTR { return ShiftRight<8>(ShiftLeft<8>(pairs)); };
  const auto x = BitCast(shorts, a);
  const auto y = BitCast(shorts, b);
  return Add(Mul(low(x), low(y)), Mul(ShiftRight<8>(x), ShiftRight<8>(y)));
#endif
}

template <class Ints, class Pairs>
HWY_INLINE Vec<Ints> WidenMulPairwiseAdd(Ints ints, Pairs a, Pairs b) {
  auto second = Zero(ints);
  const auto first = ReorderWidenMulAccumulate(ints, a, b, Zero(ints), second);
  return RearrangeToOddPlusEven(first, second);
}

template <class Ints, class Unsigned, class Signed>
HWY_INLINE Vec<Ints> SumOfMulQuadAccumulate(Ints ints, Unsigned a, Signed b, Vec<Ints> sums) {
  const Repartition<int16_t, Ints> shorts;
  return Add(sums, WidenMulPairwiseAdd(ints, SatWidenMulPairwiseAdd(shorts, a, b), Set(shorts, 1)));
}

}  // namespace hwy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
