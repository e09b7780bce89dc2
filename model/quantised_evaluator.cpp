#include <algorithm>
#include <cstring>

#include "model/patterns.h"
#include "model/quantised.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/quantised_evaluator.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// These need highway.h first.
#include <hwy/cache_control.h>
#include <hwy/contrib/math/math-inl.h>

#include "model/old_highway-inl.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int kLanes = PatternReader::kLanes;
constexpr int kTileRows = 4;                               // positions that share each load of weights
constexpr int kTileVectors = HWY_REGISTERS >= 32 ? 4 : 2;  // as many sums as the registers hold

using Ints = hn::CappedTag<std::int32_t, QuantisedLayer::kPadding>;
using Floats = hn::Rebind<float, Ints>;

// Adds to each 32-bit lane the four products of its bytes. Activations stay under 128, so that two products
// fit the 16 bits that x86 without VNNI sums them in, and every instruction set gives the same integers.
template <class Unsigned, class Signed>
HWY_INLINE hn::Vec<Ints> add_products(Unsigned activations, Signed weights, hn::Vec<Ints> sums) {
#if HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3_DL
  const hn::Repartition<std::int16_t, Ints> shorts;
  const auto pairs = hn::SatWidenMulPairwiseAdd(shorts, activations, weights);
  return hn::Add(sums, hn::WidenMulPairwiseAdd(Ints(), pairs, hn::Set(shorts, 1)));
#else
  return hn::SumOfMulQuadAccumulate(Ints(), activations, weights, sums);
#endif
}

HWY_INLINE void store(hn::Vec<Floats> values, float* out) { hn::StoreU(values, Floats(), out); }

// The clipped ReLU; narrowing to unsigned does the lower half.
HWY_INLINE void store(hn::Vec<Floats> values, std::uint8_t* out) {
  const hn::Rebind<std::uint8_t, Ints> bytes;
  hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(hn::Min(values, hn::Set(Floats(), 127)))), bytes, out);
}

// kVectors vectors of outputs, from `first` on, for kTileRows positions.
template <int kVectors, class Output>
HWY_INLINE void multiply_tile(const QuantisedLayer& layer, const std::uint8_t* in, int first, Output* out) {
  constexpr int kGroup = QuantisedLayer::kGroup;
  constexpr int kWidth = hn::MaxLanes(Ints());
  const hn::Repartition<std::uint8_t, Ints> unsigned_bytes;
  const hn::Repartition<std::int8_t, Ints> signed_bytes;
  const int inputs = layer.inputs;
  const int outputs = layer.outputs;

  hn::Vec<Ints> sums[kTileRows * kVectors];
  HWY_UNROLL(16)
  for (int index = 0; index < kTileRows * kVectors; ++index) sums[index] = hn::Zero(Ints());
  const std::int8_t* weights = &layer.weights[first * kGroup];
  for (int input = 0; input < inputs; input += kGroup, weights += outputs * kGroup) {
    HWY_UNROLL(4)
    for (int row = 0; row < kTileRows; ++row) {
      std::int32_t group = 0;
      std::memcpy(&group, in + row * inputs + input, kGroup);
      const auto activations = hn::BitCast(unsigned_bytes, hn::Set(Ints(), group));
      HWY_UNROLL(4)
      for (int vector = 0; vector < kVectors; ++vector) {
        auto& sum = sums[row * kVectors + vector];
        sum = add_products(activations, hn::Load(signed_bytes, weights + vector * kWidth * kGroup), sum);
      }
    }
  }
  const float* const scales = layer.scales.data();
  const float* const biases = layer.biases.data();
  HWY_UNROLL(16)
  for (int index = 0; index < kTileRows * kVectors; ++index) {
    const int output = first + index % kVectors * kWidth;
    store(hn::MulAdd(hn::ConvertTo(Floats(), sums[index]), hn::Load(Floats(), scales + output),
                     hn::Load(Floats(), biases + output)),
          out + index / kVectors * outputs + output);
  }
}

// Rows past `rows`, up to a whole tile, are computed from whatever the buffer holds, and ignored.
template <class Output>
void multiply(const QuantisedLayer& layer, const std::uint8_t* in, int rows, Output* out) {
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

// In place, on `count` logits that have room after them up to a whole vector.
void softmax(float* logits, int count, float largest) {
  const Floats d;
  auto sums = hn::Zero(d);
  for (int index = 0; index < count; index += hn::MaxLanes(d)) {
    const auto used = hn::FirstN(d, count - index);
    const auto shifted = hn::IfThenElseZero(used, hn::Sub(hn::LoadU(d, logits + index), hn::Set(d, largest)));
    const auto powers = hn::IfThenElseZero(used, hn::Exp(d, hn::Max(shifted, hn::Set(d, -30))));
    hn::StoreU(powers, d, logits + index);
    sums = hn::Add(sums, powers);
  }
  const auto total = hn::SumOfLanes(d, sums);
  for (int index = 0; index < count; index += hn::MaxLanes(d)) {
    hn::StoreU(hn::Div(hn::LoadU(d, logits + index), total), d, logits + index);
  }
}

class QuantisedEvaluator final : public Evaluator {
 public:
  explicit QuantisedEvaluator(std::shared_ptr<const QuantisedNetwork> network)
      : network_(std::move(network)), reader_(network_->game), outputs_(kLanes * network_->heads.outputs) {
    for (const PatternSet::Pattern& pattern : reader_.set().patterns()) {
      tables_.push_back(&network_->embedding[pattern.first_row * network_->embedding_width]);
    }
    const int widest = std::max(network_->dense[0].inputs, network_->dense[0].outputs);
    for (auto& buffer : activations_) buffer.resize(kLanes * widest);
  }

  void evaluate(Batch& batch) override {
    for (int first = 0; first < batch.size(); first += kLanes) {
      const int rows = reader_.read(batch, first);
      for (int lane = 0; lane < rows; ++lane) sum_embeddings(lane);
      for (const QuantisedLayer& layer : network_->dense) {
        multiply(layer, activations_[0].data(), rows, activations_[1].data());
        std::swap(activations_[0], activations_[1]);
      }
      multiply(network_->heads, activations_[0].data(), rows, outputs_.data());
      if (network_->game.size <= 8) {
        write_outputs<Bits64>(batch, first, rows);
      } else {
        write_outputs<Bits256>(batch, first, rows);
      }
    }
  }

 private:
  void sum_embeddings(int lane) {
    static_assert(kActivationStep == 2 * kEmbeddingStep);
    const hn::CappedTag<std::int16_t, 32> shorts;
    const hn::Rebind<std::int8_t, decltype(shorts)> signed_bytes;
    const hn::Rebind<std::uint8_t, decltype(shorts)> unsigned_bytes;
    const std::size_t width = network_->embedding_width;
    const std::size_t count = tables_.size();
    const PatternReader::Lanes* const indices = reader_.indices().data();
    std::uint8_t* const out = &activations_[0][lane * kSymmetries * width];
    for (std::size_t column = 0; column < width; column += hn::MaxLanes(shorts)) {
      hn::Vec<decltype(shorts)> sums[kSymmetries];
      HWY_UNROLL(8)
      for (auto& sum : sums) sum = hn::Zero(shorts);
      for (std::size_t pattern = 0; pattern < count; ++pattern) {
        const std::int8_t* const table = tables_[pattern] + column;
        HWY_UNROLL(8)
        for (int view = 0; view < kSymmetries; ++view) {
          const auto row = hn::Load(signed_bytes, table + indices[view * count + pattern][lane] * width);
          sums[view] = hn::Add(sums[view], hn::PromoteTo(shorts, row));
        }
      }
      HWY_UNROLL(8)
      for (int view = 0; view < kSymmetries; ++view) {
        // Halves round to even, so that rounding adds no bias.
        const auto odd = hn::And(hn::ShiftRight<1>(sums[view]), hn::Set(shorts, 1));
        const auto halved = hn::Min(hn::ShiftRight<1>(hn::Add(sums[view], odd)), hn::Set(shorts, 127));
        hn::Store(hn::DemoteTo(unsigned_bytes, halved), unsigned_bytes, out + view * width + column);
      }
    }
  }

  template <class Bits>
  void write_outputs(Batch& batch, int first, int rows) {
    const int size = network_->game.size;
    HWY_ALIGN float largest[kLanes];
    HWY_ALIGN float values[kLanes] = {};
    for (int lane = 0; lane < rows; ++lane) {
      const float* const outputs = &outputs_[lane * network_->heads.outputs];
      float* logit = batch.priors(first + lane).data();
      float most = -1e30F;
      for (Bits legal = batch.planes<Bits>(first + lane).legal; legal; ++logit) {
        const unsigned bit = pop_first(legal);
        *logit = outputs[bit / kStride<Bits> * size + bit % kStride<Bits>];
        most = std::max(most, *logit);
      }
      largest[lane] = most;
      values[lane] = outputs[size * size];
    }
    for (int lane = 0; lane < kLanes; lane += hn::MaxLanes(Floats())) {
      hn::Store(hn::Tanh(Floats(), hn::Load(Floats(), values + lane)), Floats(), values + lane);
    }
    for (int lane = 0; lane < rows; ++lane) {
      softmax(batch.priors(first + lane).data(), count(batch.planes<Bits>(first + lane).legal),
              largest[lane]);
      batch.value(first + lane) = values[lane];
    }
  }

  std::shared_ptr<const QuantisedNetwork> network_;
  PatternReader reader_;
  std::vector<const std::int8_t*> tables_;                  // each pattern's first row
  std::array<AlignedVector<std::uint8_t>, 2> activations_;  // a layer's input, and room for its output
  AlignedVector<float> outputs_;
};

std::unique_ptr<Evaluator> make_evaluator(std::shared_ptr<const QuantisedNetwork> network) {
  return std::make_unique<QuantisedEvaluator>(std::move(network));
}

}  // namespace outflank::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace outflank {

HWY_EXPORT(make_evaluator);

std::unique_ptr<Evaluator> make_quantised_evaluator(std::shared_ptr<const QuantisedNetwork> network) {
  return HWY_DYNAMIC_DISPATCH(make_evaluator)(std::move(network));
}

}  // namespace outflank
#endif
