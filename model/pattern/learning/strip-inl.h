// Highway includes this file once for each target, hence the unusual guard.

#if defined(OUTFLANK_STRIP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OUTFLANK_STRIP_INL_H
#undef OUTFLANK_STRIP_INL_H
#else
#define OUTFLANK_STRIP_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace outflank::model::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 16>;
constexpr int kFloatLanes = hn::MaxLanes(FloatTag());
constexpr int kStrip = 32;  // every width of the network is a multiple of this

// kStrip numbers of a row, in registers.
class Strip {
 public:
  // Zeros. GCC would not compile a constructor of its own making for Highway's target.
  HWY_INLINE Strip() {
    for (auto& vector : vectors_) vector = hn::Zero(kTag);
  }

  static HWY_INLINE Strip at(const float* numbers) {
    Strip strip;
    for (int part = 0; part < kParts; ++part) strip.vectors_[part] = load(numbers, part);
    return strip;
  }

  static HWY_INLINE void prefetch(const float* numbers) {
    __builtin_prefetch(numbers);
    __builtin_prefetch(numbers + kStrip / 2);
  }

  HWY_INLINE void add(const float* numbers) {
    for (int part = 0; part < kParts; ++part) vectors_[part] = hn::Add(vectors_[part], load(numbers, part));
  }

  HWY_INLINE void add(const float* numbers, float factor) {
    for (int part = 0; part < kParts; ++part)
      vectors_[part] = hn::MulAdd(hn::Set(kTag, factor), load(numbers, part), vectors_[part]);
  }

  HWY_INLINE void store(float* numbers) const {
    for (int part = 0; part < kParts; ++part) hn::StoreU(vectors_[part], kTag, numbers + part * kFloatLanes);
  }

  HWY_INLINE void add_to(float* numbers) const {
    Strip sum = *this;
    sum.add(numbers);
    sum.store(numbers);
  }

  [[nodiscard]] HWY_INLINE Strip clamped(float least, float most) const {
    Strip strip = *this;
    for (auto& vector : strip.vectors_) vector = hn::Clamp(vector, hn::Set(kTag, least), hn::Set(kTag, most));
    return strip;
  }

  [[nodiscard]] HWY_INLINE float sum_of_squares() const {
    auto squares = hn::Zero(kTag);
    for (const auto& vector : vectors_) squares = hn::MulAdd(vector, vector, squares);
    return hn::GetLane(hn::SumOfLanes(kTag, squares));
  }

 private:
  static constexpr FloatTag kTag{};
  static constexpr int kParts = kStrip / kFloatLanes;

  static HWY_INLINE hn::Vec<FloatTag> load(const float* numbers, int part) {
    return hn::LoadU(kTag, numbers + part * kFloatLanes);
  }

  hn::Vec<FloatTag> vectors_[kParts];
};

}  // namespace outflank::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
