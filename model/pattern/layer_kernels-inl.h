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
#include "model/pattern/quantised.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::model::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int kTileRows = 4;                               // positions that share each load of weights
constexpr int kTileVectors = HWY_REGISTERS >= 32 ? 4 : 2;  // as many sums as the registers hold

using RowBytes = hn::CappedTag<std::uint8_t, 32>;  // every layer's width is a multiple of it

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
HWY_NOINLINE void multiply(const TiledLayer& layer, const std::uint8_t* in, int rows, std::uint8_t* out) {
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

HWY_INLINE float one_output(const QuantisedLayer& layer, const std::uint8_t* in, int output) {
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
  const auto sum = static_cast<float>(hn::GetLane(hn::SumOfLanes(ints, sums)));
  return sum * layer.scales[output] + layer.biases[output];
}

}  // namespace outflank::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
