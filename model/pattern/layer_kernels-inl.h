// Vector code for the 8-bit layers of model/pattern/quantised.h. Highway includes this file once for each
// target, hence the unusual guard.

#if defined(OUTFLANK_LAYER_KERNELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OUTFLANK_LAYER_KERNELS_INL_H
#undef OUTFLANK_LAYER_KERNELS_INL_H
#else
#define OUTFLANK_LAYER_KERNELS_INL_H
#endif

#include <hwy/highway.h>

#include <cstring>

#include "model/block_sum-inl.h"
#include "model/pattern/embedding_kernels.h"
#include "model/pattern/patterns.h"
#include "model/pattern/quantised.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::model::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using RowBytes = hn::CappedTag<std::uint8_t, 32>;  // every layer's width is a multiple of it

// A sum of embeddings, a vector's width of them. A row is read as 16-bit pairs of bytes. The sum of the high
// bytes, taken from that of the pairs, leaves the sum of the low ones, so that no byte has to be moved.
class RowSum {
 public:
  HWY_INLINE RowSum() : pairs_(hn::Zero(Pairs())), highs_(pairs_) {}

  HWY_INLINE void add(const std::uint8_t* bytes) {
    const auto row = hn::BitCast(Pairs(), hn::Load(RowBytes(), bytes));
    pairs_ = hn::Add(pairs_, row);
    highs_ = hn::Add(highs_, hn::ShiftRight<8>(row));
  }

  // The clipped ReLU of the sum, in units of kActivationStep, once `rows` rows have been added.
  HWY_INLINE void store_activations(int rows, std::uint8_t* out) const {
    const auto zero = hn::Set(Pairs(), rows * kEmbeddingZero);
    const auto low = activated(hn::Sub(pairs_, hn::ShiftLeft<8>(highs_)), zero);
    hn::Store(hn::BitCast(RowBytes(), hn::Or(low, hn::ShiftLeft<8>(activated(highs_, zero)))), RowBytes(),
              out);
  }

 private:
  using Pairs = hn::Repartition<std::uint16_t, RowBytes>;

  // Halves round to even, so that rounding adds no bias.
  static HWY_INLINE hn::Vec<Pairs> activated(hn::Vec<Pairs> sum, hn::Vec<Pairs> zero) {
    static_assert(kActivationStep == 4 * kEmbeddingStep);
    const auto positive = hn::SaturatedSub(sum, zero);
    const auto odd = hn::And(hn::ShiftRight<2>(positive), hn::Set(Pairs(), 1));
    const auto rounded = hn::ShiftRight<2>(hn::Add(positive, hn::Add(odd, hn::Set(Pairs(), 1))));
    return hn::Min(rounded, hn::Set(Pairs(), 127));
  }

  hn::Vec<Pairs> pairs_;
  hn::Vec<Pairs> highs_;
};

// Given a whole block, a browser's compiler loads all of its weights first, and runs out of registers.
constexpr int kUnrolledGroups = HWY_ARCH_WASM ? 1 : 8;

// kVectors vectors of a dense layer's outputs, from `first` on. With few vectors each sum is split into
// parts, so that no multiplication waits for the one before.
template <int kVectors>
HWY_INLINE void multiply_row(const TiledLayer& layer, const std::uint8_t* in, int first, std::uint8_t* out) {
  constexpr int kWidth = hn::MaxLanes(Ints());
  constexpr int kParts = kVectors >= 4 ? 1 : 4;
  const hn::Repartition<std::uint8_t, Ints> unsigned_bytes;
  const hn::Repartition<std::int8_t, Ints> signed_bytes;
  const std::int8_t* columns[kVectors];
  HWY_UNROLL(8)
  for (int vector = 0; vector < kVectors; ++vector)
    columns[vector] = &layer.weights[layer.place_of(first + vector * kWidth, 0)];

  BlockSum sums[kParts * kVectors] = {};
  for (std::ptrdiff_t block = 0; block < layer.inputs; block += TiledLayer::kBlock) {
    HWY_UNROLL(kUnrolledGroups)
    for (int group = 0; group < TiledLayer::kBlock / TiledLayer::kGroup; ++group) {
      const std::ptrdiff_t input = block + group * TiledLayer::kGroup;
      std::int32_t four = 0;
      std::memcpy(&four, in + input, sizeof four);
      const auto activations = hn::BitCast(unsigned_bytes, hn::Set(Ints(), four));
      HWY_UNROLL(8)
      for (int vector = 0; vector < kVectors; ++vector) {
        sums[group % kParts * kVectors + vector].add(
            activations, hn::Load(signed_bytes, columns[vector] + input * TiledLayer::kPanel));
      }
    }
    HWY_UNROLL(8)
    for (BlockSum& sum : sums) sum.end_block();
  }

  const hn::Rebind<std::uint8_t, Ints> bytes;
  HWY_UNROLL(8)
  for (int vector = 0; vector < kVectors; ++vector) {
    const int output = first + vector * kWidth;
    auto total = hn::Load(Ints(), &layer.integer_biases[output]);
    HWY_UNROLL(4)
    for (int part = 0; part < kParts; ++part) total = hn::Add(total, sums[part * kVectors + vector].total);
    const auto values = hn::Mul(hn::ConvertTo(Floats(), total), hn::Load(Floats(), &layer.scales[output]));
    hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(hn::Min(values, hn::Set(Floats(), 127)))), bytes,
               out + output);
  }
}

// One output of a head, before its scale and bias.
HWY_INLINE int weighted_sum(const QuantisedLayer& layer, const std::uint8_t* in, int output) {
  const hn::RebindToSigned<RowBytes> signed_bytes;
  const hn::Repartition<std::int32_t, RowBytes> ints;
  const std::int8_t* const weights = &layer.weights[output * layer.inputs];
  auto sums = hn::Zero(ints);
  for (std::ptrdiff_t input = 0; input < layer.inputs; input += hn::MaxLanes(RowBytes()))
    sums = hn::SumOfMulQuadAccumulate(ints, hn::Load(RowBytes(), in + input),
                                      hn::Load(signed_bytes, weights + input), sums);
  return hn::GetLane(hn::SumOfLanes(ints, sums));
}

HWY_INLINE float head_output(const QuantisedLayer& head, const std::uint8_t* in, int output) {
  return static_cast<float>(weighted_sum(head, in, output) + head.integer_biases[output]) *
         head.scales[output];
}

// One position's way from its embeddings' sums to the heads.
class DensePass {
 public:
  explicit DensePass(const QuantisedNetwork& network)
      : network_(network),
        features_(kSymmetries * network.embedding_width),
        hidden_(network.phases[0].value.inputs),
        activations_(features_ + 2 * hidden_) {}

  // Where to write the sums.
  HWY_INLINE std::uint8_t* features() { return activations_.data(); }

  // The value head, before its curve. The layers take turns between two places, and the last one's lies right
  // after the sums, so that the policy head can read both as one.
  HWY_NOINLINE float value(int discs) {
    constexpr int kVectors = 32 / hn::MaxLanes(Ints());  // every layer's width is a multiple of 32
    const QuantisedNetwork::Phase& phase = network_.phases[network_.phase_by_discs[discs]];
    const std::uint8_t* in = features();
    for (std::size_t left = phase.dense.size(); const TiledLayer& layer : phase.dense) {
      std::uint8_t* const out = features() + features_ + --left % 2 * hidden_;
      for (int first = 0; first < layer.outputs; first += 32) multiply_row<kVectors>(layer, in, first, out);
      in = out;
    }
    return head_output(phase.value, in, 0);
  }

  // After value(): calls take() with each legal move's logit, from the lowest square.
  template <class Bits, class Take>
  HWY_INLINE void logits(Bits legal, Take take) const {
    const std::uint8_t* const in = &activations_[features_ + hidden_ - network_.policy.inputs];
    while (legal) {
      const unsigned bit = pop_first(legal);
      take(head_output(network_.policy, in, bit / kStride<Bits> * network_.game.size + bit % kStride<Bits>));
    }
  }

 private:
  const QuantisedNetwork& network_;
  int features_;
  int hidden_;
  AlignedVector<std::uint8_t> activations_;
};

}  // namespace outflank::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
