// Vector code for QuantisedConvolution.
//
// A square's channels need not fill whole vectors. Squares are taken in order, so that what a vector writes
// past one is overwritten by the next, and after the last there is FloatNetwork's slack.

#include <algorithm>
#include <cmath>
#include <cstring>

#include "model/resnet/quantised_tower.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/resnet/convolution_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "model/block_sum-inl.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::model::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int kTileSquares = HWY_REGISTERS >= 32 ? 8 : 4;  // that share each load of weights
static_assert(kTileSquares <= QuantisedConvolution::kMostTileSquares);
static_assert(hn::MaxLanes(Floats()) <= FloatNetwork::kSlack);

// An activation is step * (its byte - zero).
struct ByteScale {
  float step;
  float zero;
};

// The range includes 0, so that the border is exact. It is 126 steps, since rounding `zero` may add one.
ByteScale scale_for(const float* in, int count) {
  const Floats d;
  auto low = hn::Zero(d);
  auto high = hn::Zero(d);
  for (int index = 0; index < count; index += hn::Lanes(d)) {
    low = hn::Min(low, hn::LoadU(d, in + index));
    high = hn::Max(high, hn::LoadU(d, in + index));
  }
  const float lowest = hn::GetLane(hn::MinOfLanes(d, low));
  const float step = std::max((hn::GetLane(hn::MaxOfLanes(d, high)) - lowest) / 126, 1e-20F);
  return {step, std::rint(-lowest / step)};
}

void fill_grid(const QuantisedConvolution& convolution, const float* in, ByteScale scale,
               AlignedVector<std::uint8_t>& grid) {
  const Floats d;
  const hn::Rebind<std::uint8_t, Floats> bytes;
  const int size = convolution.size;
  const int inputs = convolution.inputs;
  grid.resize((size + 2) * (size + 2) * convolution.stride);
  std::memset(grid.data(), static_cast<int>(std::lrint(scale.zero)), grid.size());
  std::uint8_t* const middle = grid.data() + (size + 3) * convolution.stride;  // of the first patch
  const std::int32_t* const corners = convolution.corners.data();
  const auto factor = hn::Set(d, 1 / scale.step);
  const auto zero = hn::Set(d, scale.zero);
  for (int square = 0; square < size * size; ++square, in += inputs) {
    std::uint8_t* const out = middle + corners[square];
    for (int channel = 0; channel < inputs; channel += hn::Lanes(d)) {
      const auto steps = hn::MulAdd(hn::LoadU(d, in + channel), factor, zero);
      hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(steps)), bytes, out + channel);
    }
  }
}

// kVectors vectors of outputs, from `first` on, for kTileSquares squares from `square` on.
template <int kVectors>
HWY_INLINE void convolve_tile(const QuantisedConvolution& convolution, const std::uint8_t* grid, int square,
                              int first, std::int32_t* totals) {
  constexpr int kWidth = hn::MaxLanes(Ints());
  const hn::Repartition<std::uint8_t, Ints> unsigned_bytes;
  const hn::Repartition<std::int8_t, Ints> signed_bytes;
  const TiledLayer& layer = convolution.layer;
  const std::ptrdiff_t inputs = layer.inputs;
  const std::ptrdiff_t outputs = layer.outputs;

  const std::uint8_t* patches[kTileSquares];
  HWY_UNROLL(8)
  for (int row = 0; row < kTileSquares; ++row) patches[row] = grid + convolution.corners[square + row];
  const std::int8_t* columns[kVectors];
  HWY_UNROLL(2)
  for (int vector = 0; vector < kVectors; ++vector)
    columns[vector] = &layer.weights[layer.place_of(first + vector * kWidth, 0)];
  const std::int32_t* offset = convolution.offsets.data();

  BlockSum sums[kTileSquares * kVectors] = {};
  for (std::ptrdiff_t block = 0; block < inputs; block += TiledLayer::kBlock) {
    HWY_UNROLL(8)
    for (int input = 0; input < TiledLayer::kBlock; input += TiledLayer::kGroup, ++offset) {
      HWY_UNROLL(8)
      for (int row = 0; row < kTileSquares; ++row) {
        std::int32_t channels = 0;
        std::memcpy(&channels, patches[row] + *offset, sizeof channels);
        const auto activations = hn::BitCast(unsigned_bytes, hn::Set(Ints(), channels));
        HWY_UNROLL(2)
        for (int vector = 0; vector < kVectors; ++vector) {
          sums[row * kVectors + vector].add(
              activations, hn::Load(signed_bytes, columns[vector] + (block + input) * TiledLayer::kPanel));
        }
      }
    }
    HWY_UNROLL(16)
    for (BlockSum& sum : sums) sum.end_block();
  }
  HWY_UNROLL(16)
  for (int index = 0; index < kTileSquares * kVectors; ++index) {
    hn::Store(sums[index].total, Ints(),
              totals + (square + index / kVectors) * outputs + first + index % kVectors * kWidth);
  }
}

// `totals` is [square, output], with both padded.
HWY_NOINLINE void convolve_grid(const QuantisedConvolution& convolution, const std::uint8_t* grid,
                                std::int32_t* totals) {
  constexpr int kWidth = hn::MaxLanes(Ints());
  for (int first = 0; first < convolution.outputs; first += 2 * kWidth) {
    for (int square = 0; square < convolution.size * convolution.size; square += kTileSquares) {
      if (first + kWidth < convolution.outputs) {
        convolve_tile<2>(convolution, grid, square, first, totals);
      } else {
        convolve_tile<1>(convolution, grid, square, first, totals);
      }
    }
  }
}

// Back to float32, with the bias, the skip connection and the ReLU.
void write_activations(const QuantisedConvolution& convolution, const std::int32_t* totals, ByteScale scale,
                       const float* skip, float* out) {
  const Floats d;
  const int outputs = convolution.outputs;
  const int padded_outputs = convolution.layer.outputs;
  const int squares = convolution.size * convolution.size;
  const float* const weight_sums = convolution.weight_sums.data();
  const float* const scales = convolution.layer.scales.data();
  const float* const biases = convolution.layer.biases.data();
  const auto step = hn::Set(d, scale.step);
  const auto zero = hn::Set(d, scale.zero);
  for (int square = 0; square < squares; ++square, totals += padded_outputs) {
    for (int channel = 0; channel < outputs; channel += hn::Lanes(d)) {
      const auto sum = hn::NegMulAdd(zero, hn::Load(d, weight_sums + channel),
                                     hn::ConvertTo(d, hn::Load(Ints(), totals + channel)));
      auto value =
          hn::MulAdd(sum, hn::Mul(step, hn::Load(d, scales + channel)), hn::Load(d, biases + channel));
      if (skip != nullptr) value = hn::Add(value, hn::LoadU(d, skip + square * outputs + channel));
      hn::StoreU(hn::Max(value, hn::Zero(d)), d, out + square * outputs + channel);
    }
  }
}

void convolve_in_bytes(const QuantisedConvolution& convolution, const float* in, const float* skip,
                       float* out, AlignedVector<std::uint8_t>& grid, AlignedVector<std::int32_t>& totals) {
  const ByteScale scale = scale_for(in, convolution.size * convolution.size * convolution.inputs);
  fill_grid(convolution, in, scale, grid);
  totals.resize(convolution.corners.size() * convolution.layer.outputs);
  convolve_grid(convolution, grid.data(), totals.data());
  write_activations(convolution, totals.data(), scale, skip, out);
}

}  // namespace outflank::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace outflank::model {

HWY_EXPORT(convolve_in_bytes);

FloatNetwork::Convolver make_convolver(std::shared_ptr<const QuantisedTower> tower) {
  return [tower = std::move(tower), grid = AlignedVector<std::uint8_t>(),
          totals = AlignedVector<std::int32_t>()](Network::Value node, const float* in, const float* skip,
                                                  float* out) mutable {
    HWY_DYNAMIC_DISPATCH(convolve_in_bytes)(tower->at(node), in, skip, out, grid, totals);
  };
}

}  // namespace outflank::model
#endif
