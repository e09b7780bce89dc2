#include "model/pattern/position_evaluator.h"

#include <algorithm>
#include <cmath>

#include "model/pattern/embedding_kernels.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pattern/position_evaluator.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// These need highway.h first.
#include "model/pattern/incremental_rows-inl.h"
#include "model/pattern/layer_kernels-inl.h"
#include "rules/vector_board-inl.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::model::HWY_NAMESPACE {

// A layer's biases in the units of its integer sums. An output is then a single rounded product, which no
// compiler can fuse with an addition, and so it is the same on every processor.
AlignedVector<std::int32_t> integer_biases(const QuantisedLayer& layer) {
  constexpr float kLimit = 1 << 30;
  AlignedVector<std::int32_t> biases;
  for (int output = 0; output < layer.outputs; ++output)
    biases.push_back(std::lrint(std::clamp(layer.biases[output] / layer.scales[output], -kLimit, kLimit)));
  return biases;
}

// Given a whole block, a browser's compiler loads all of its weights first, and runs out of registers.
constexpr int kUnrolledGroups = HWY_ARCH_WASM ? 1 : 8;

// kVectors vectors of a dense layer's outputs, from `first` on. With few vectors each sum is split into
// parts, so that no multiplication waits for the one before.
template <int kVectors>
HWY_INLINE void multiply_row(const TiledLayer& layer, const std::int32_t* biases, const std::uint8_t* in,
                             int first, std::uint8_t* out) {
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
    auto total = hn::Load(Ints(), biases + output);
    HWY_UNROLL(4)
    for (int part = 0; part < kParts; ++part) total = hn::Add(total, sums[part * kVectors + vector].total);
    const auto values = hn::Mul(hn::ConvertTo(Floats(), total), hn::Load(Floats(), &layer.scales[output]));
    hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(hn::Min(values, hn::Set(Floats(), 127)))), bytes,
               out + output);
  }
}

template <class Bits>
class IncrementalEvaluator final : public PositionEvaluator<Bits> {
 public:
  explicit IncrementalEvaluator(std::shared_ptr<const QuantisedNetwork> network)
      : network_(std::move(network)),
        set_(network_->game),
        area_(board_area<Bits>(set_.size())),
        rows_(set_, network_->embedding_width),
        policy_biases_(integer_biases(network_->policy)),
        value_biases_(integer_biases(network_->value)) {
    for (const TiledLayer& layer : network_->dense) dense_biases_.push_back(integer_biases(layer));
    for (auto& buffer : activations_)
      buffer.resize(std::max(network_->dense[0].inputs, network_->dense[0].outputs));
  }

  int value(const Planes<Bits>& position, int supply_lead) override {
    constexpr int kVectors = 32 / hn::MaxLanes(Ints());  // every layer's width is a multiple of 32
    const Bits replies = rules::HWY_NAMESPACE::fast_legal_moves(after_pass(position.board), area_);
    sum_embeddings(rows_.offsets(position, replies), count_rows(position, replies, supply_lead));
    for (std::size_t index = 0; index < dense_biases_.size(); ++index) {
      const TiledLayer& layer = network_->dense[index];
      for (int first = 0; first < layer.outputs; first += 32) {
        multiply_row<kVectors>(layer, dense_biases_[index].data(), activations_[index % 2].data(), first,
                               activations_[(index + 1) % 2].data());
      }
    }
    return head(network_->value, value_biases_, 0);
  }

  void logits(Bits legal, std::span<int> out) const override {
    for (int* logit = out.data(); legal; ++logit) {
      const unsigned bit = pop_first(legal);
      *logit =
          head(network_->policy, policy_biases_, bit / kStride<Bits> * set_.size() + bit % kStride<Bits>);
    }
  }

 private:
  // The rows of the disc count, the mobility and perhaps the supply, which are the same in every view.
  HWY_INLINE std::array<int, 3> count_rows(const Planes<Bits>& position, const Bits& replies,
                                           int supply_lead) {
    constexpr int kMost = PatternSet::kMostMobility;
    constexpr int kLead = PatternSet::kMostSupplyLead;
    const PatternSet::Pattern* const patterns = &set_.patterns()[rows_.count()];
    const int mobility =
        std::min(count(position.legal), kMost) * (kMost + 1) + std::min(count(replies), kMost);
    return {patterns[0].first_row + count(position.board.mover | position.board.opponent),
            patterns[1].first_row + mobility,
            set_.sees_supply() ? patterns[2].first_row + std::clamp(supply_lead, -kLead, kLead) + kLead : 0};
  }

  HWY_INLINE void sum_embeddings(const std::uint32_t* offsets, const std::array<int, 3>& count_rows) {
    constexpr int kViews = 4;  // at once
    const std::size_t width = network_->embedding_width;
    const int patterns = rows_.count();
    const int all_patterns = set_.count();
    std::uint8_t* const out = activations_[0].data();
    for (std::size_t column = 0; column < width; column += hn::MaxLanes(RowBytes())) {
      const std::uint8_t* const table = &network_->embedding[column];
      RowSum counts;
      counts.add(table + count_rows[0] * width);
      counts.add(table + count_rows[1] * width);
      if (set_.sees_supply()) counts.add(table + count_rows[2] * width);
      for (int first = 0; first < kSymmetries; first += kViews) {
        RowSum sums[kViews] = {counts, counts, counts, counts};
        for (int pattern = 0; pattern < patterns; ++pattern) {
          HWY_UNROLL(4)
          for (int view = 0; view < kViews; ++view)
            sums[view].add(table + offsets[pattern * kSymmetries + first + view]);
        }
        HWY_UNROLL(4)
        for (int view = 0; view < kViews; ++view)
          sums[view].store_activations(all_patterns, out + (first + view) * width + column);
      }
    }
  }

  [[nodiscard]] HWY_INLINE int head(const QuantisedLayer& layer, const AlignedVector<std::int32_t>& biases,
                                    int output) const {
    constexpr float kLimit = 64;  // far beyond any trained network's, and safe to multiply
    const int sum =
        weighted_sum(layer, activations_[dense_biases_.size() % 2].data(), output) + biases[output];
    return static_cast<int>(std::clamp(static_cast<float>(sum) * layer.scales[output], -kLimit, kLimit) *
                            PositionEvaluator<Bits>::kOne);
  }

  std::shared_ptr<const QuantisedNetwork> network_;
  PatternSet set_;
  Bits area_;
  IncrementalRows<Bits> rows_;
  std::vector<AlignedVector<std::int32_t>> dense_biases_;
  AlignedVector<std::int32_t> policy_biases_;
  AlignedVector<std::int32_t> value_biases_;
  std::array<AlignedVector<std::uint8_t>, 2>
      activations_;  // layers take turns to read one and write the other
};

std::unique_ptr<PositionEvaluator<Bits64>> make_narrow(std::shared_ptr<const QuantisedNetwork> network) {
  return std::make_unique<IncrementalEvaluator<Bits64>>(std::move(network));
}

std::unique_ptr<PositionEvaluator<Bits256>> make_wide(std::shared_ptr<const QuantisedNetwork> network) {
  return std::make_unique<IncrementalEvaluator<Bits256>>(std::move(network));
}

}  // namespace outflank::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace outflank::model {

HWY_EXPORT(make_narrow);
HWY_EXPORT(make_wide);

template <>
std::unique_ptr<PositionEvaluator<Bits64>> PositionEvaluator<Bits64>::create(
    std::shared_ptr<const QuantisedNetwork> network) {
  return HWY_DYNAMIC_DISPATCH(make_narrow)(std::move(network));
}

template <>
std::unique_ptr<PositionEvaluator<Bits256>> PositionEvaluator<Bits256>::create(
    std::shared_ptr<const QuantisedNetwork> network) {
  return HWY_DYNAMIC_DISPATCH(make_wide)(std::move(network));
}

}  // namespace outflank::model
#endif
