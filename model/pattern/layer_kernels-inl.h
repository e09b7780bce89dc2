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

constexpr int kTileRows = 4;                               // positions that share each load of weights
constexpr int kTileVectors = HWY_REGISTERS >= 32 ? 4 : 2;  // as many sums as the registers hold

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

// kVectors vectors of outputs, from `first` on, for kTileRows positions.
template <int kVectors>
HWY_INLINE void multiply_tile(const TiledLayer& layer, const std::uint8_t* in, int first, std::uint8_t* out) {
  constexpr int kWidth = hn::MaxLanes(Ints());
  const hn::Repartition<std::uint8_t, Ints> unsigned_bytes;
  const hn::Repartition<std::int8_t, Ints> signed_bytes;
  const std::ptrdiff_t inputs = layer.inputs;
  const std::ptrdiff_t outputs = layer.outputs;

  const std::int8_t* columns[kVectors];
  HWY_UNROLL(4)
  for (int vector = 0; vector < kVectors; ++vector)
    columns[vector] = &layer.weights[layer.place_of(first + vector * kWidth, 0)];
  BlockSum sums[kTileRows * kVectors] = {};
  for (std::ptrdiff_t block = 0; block < inputs; block += TiledLayer::kBlock) {
    HWY_UNROLL(8)
    for (int offset = 0; offset < TiledLayer::kBlock; offset += TiledLayer::kGroup) {
      HWY_UNROLL(4)
      for (int row = 0; row < kTileRows; ++row) {
        std::int32_t group = 0;
        std::memcpy(&group, in + row * inputs + block + offset, sizeof group);
        const auto activations = hn::BitCast(unsigned_bytes, hn::Set(Ints(), group));
        HWY_UNROLL(4)
        for (int vector = 0; vector < kVectors; ++vector) {
          const std::int8_t* const weights = columns[vector] + (block + offset) * TiledLayer::kPanel;
          sums[row * kVectors + vector].add(activations, hn::Load(signed_bytes, weights));
        }
      }
    }
    HWY_UNROLL(16)
    for (BlockSum& sum : sums) sum.end_block();
  }

  const float* const scales = layer.scales.data();
  const float* const biases = layer.biases.data();
  const hn::Rebind<std::uint8_t, Ints> bytes;
  HWY_UNROLL(16)
  for (int index = 0; index < kTileRows * kVectors; ++index) {
    const int output = first + index % kVectors * kWidth;
    const auto values = hn::MulAdd(hn::ConvertTo(Floats(), sums[index].total),
                                   hn::Load(Floats(), scales + output), hn::Load(Floats(), biases + output));
    // The clipped ReLU; narrowing to unsigned does the lower half.
    hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(hn::Min(values, hn::Set(Floats(), 127)))), bytes,
               out + index / kVectors * outputs + output);
  }
}

// Rows past `rows`, up to a whole tile, are computed from whatever the buffer holds, and ignored.
inline HWY_NOINLINE void multiply(const TiledLayer& layer, const std::uint8_t* in, int rows,
                                  std::uint8_t* out) {
  constexpr int kWidth = hn::MaxLanes(Ints());
  for (int first = 0; first < layer.outputs;) {
    const bool whole = first + kTileVectors * kWidth <= layer.outputs;
    for (int row = 0; row < rows; row += kTileRows) {
      if (whole) {
        multiply_tile<kTileVectors>(layer, in + row * layer.inputs, first, out + row * layer.outputs);
      } else {
        multiply_tile<1>(layer, in + row * layer.inputs, first, out + row * layer.outputs);
      }
    }
    first += (whole ? kTileVectors : 1) * kWidth;
  }
}

// One output of a head, before its scale and bias.
HWY_INLINE int weighted_sum(const QuantisedLayer& layer, const std::uint8_t* in, int output) {
  const hn::RebindToSigned<RowBytes> signed_bytes;
  const hn::Repartition<std::int16_t, RowBytes> shorts;
  const hn::Repartition<std::int32_t, RowBytes> ints;
  const std::int8_t* const weights = &layer.weights[output * layer.inputs];
  auto sums = hn::Zero(ints);
  for (std::ptrdiff_t input = 0; input < layer.inputs; input += hn::MaxLanes(RowBytes())) {
    const auto pairs = hn::SatWidenMulPairwiseAdd(shorts, hn::Load(RowBytes(), in + input),
                                                  hn::Load(signed_bytes, weights + input));
    sums = hn::Add(sums, hn::WidenMulPairwiseAdd(ints, pairs, hn::Set(shorts, 1)));
  }
  return hn::GetLane(hn::SumOfLanes(ints, sums));
}

HWY_INLINE float one_output(const QuantisedLayer& layer, const std::uint8_t* in, int output) {
  return static_cast<float>(weighted_sum(layer, in, output)) * layer.scales[output] + layer.biases[output];
}

}  // namespace outflank::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
