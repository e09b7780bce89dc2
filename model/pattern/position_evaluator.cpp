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

template <class Bits>
class IncrementalEvaluator final : public PositionEvaluator<Bits> {
 public:
  explicit IncrementalEvaluator(std::shared_ptr<const QuantisedNetwork> network)
      : network_(std::move(network)),
        set_(network_->game),
        area_(board_area<Bits>(set_.size())),
        rows_(set_, network_->embedding_width),
        pass_(*network_) {}

  int value(const Planes<Bits>& position, int supply_lead) override {
    const Bits replies = rules::HWY_NAMESPACE::fast_legal_moves(after_pass(position.board), area_);
    sum_embeddings(rows_.offsets(position, replies), count_rows(position, replies, supply_lead));
    return fixed_point(pass_.value(count(position.board.mover | position.board.opponent)));
  }

  void logits(Bits legal, std::span<int> out) const override {
    int* next = out.data();
    pass_.logits(legal, [&](float logit) HWY_ATTR { *next++ = fixed_point(logit); });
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
    std::uint8_t* const out = pass_.features();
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

  static HWY_INLINE int fixed_point(float output) {
    constexpr float kLimit = 64;  // far beyond any trained network's, and safe to multiply
    return static_cast<int>(std::clamp(output, -kLimit, kLimit) * PositionEvaluator<Bits>::kOne);
  }

  std::shared_ptr<const QuantisedNetwork> network_;
  PatternSet set_;
  Bits area_;
  IncrementalRows<Bits> rows_;
  DensePass pass_;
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
