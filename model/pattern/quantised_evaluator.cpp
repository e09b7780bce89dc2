#include <algorithm>

#include "model/pattern/embedding_kernels.h"
#include "model/pattern/patterns.h"
#include "model/pattern/quantised.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pattern/quantised_evaluator.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// These need highway.h first.
#include <hwy/contrib/math/math-inl.h>

#include "model/pattern/layer_kernels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::model::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int kLanes = PatternReader::kLanes;

// In place, on `count` logits that have room after them up to a whole vector.
void softmax(float* logits, int count) {
  const Floats d;
  auto largest = hn::Set(d, logits[0]);
  for (int index = 0; index < count; index += hn::MaxLanes(d)) {
    largest =
        hn::Max(largest, hn::IfThenElse(hn::FirstN(d, count - index), hn::LoadU(d, logits + index), largest));
  }
  largest = hn::MaxOfLanes(d, largest);
  auto sums = hn::Zero(d);
  for (int index = 0; index < count; index += hn::MaxLanes(d)) {
    const auto used = hn::FirstN(d, count - index);
    const auto shifted = hn::IfThenElseZero(used, hn::Sub(hn::LoadU(d, logits + index), largest));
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
      : network_(std::move(network)), reader_(network_->game) {
    for (const PatternSet::Pattern& pattern : reader_.set().patterns()) {
      tables_.push_back(&network_->embedding[pattern.first_row * network_->embedding_width]);
    }
    for (int lane = 0; lane < kLanes; ++lane) passes_.emplace_back(*network_);
  }

  void evaluate(Batch& batch) override {
    for (int first = 0; first < batch.size(); first += kLanes) {
      const int rows = reader_.read(batch, first);
      for (int lane = 0; lane < rows; ++lane) sum_embeddings(lane);
      if (network_->game.size <= 8) {
        write_outputs<Bits64>(batch, first, rows);
      } else {
        write_outputs<Bits256>(batch, first, rows);
      }
    }
  }

 private:
  void sum_embeddings(int lane) {
    constexpr int kViews = 4;  // at once
    const std::size_t width = network_->embedding_width;
    const std::size_t count = tables_.size();
    std::uint8_t* const features = passes_[lane].features();
    for (int first = 0; first < kSymmetries; first += kViews) {
      const PatternReader::Lanes* const indices = &reader_.indices()[first * count];
      std::uint8_t* const out = features + first * width;
      for (std::size_t column = 0; column < width; column += hn::MaxLanes(RowBytes())) {
        RowSum sums[kViews];
        for (std::size_t pattern = 0; pattern < count; ++pattern) {
          const std::uint8_t* const table = tables_[pattern] + column;
          HWY_UNROLL(4)
          for (int view = 0; view < kViews; ++view)
            sums[view].add(table + indices[view * count + pattern][lane] * width);
        }
        HWY_UNROLL(4)
        for (int view = 0; view < kViews; ++view)
          sums[view].store_activations(count, out + view * width + column);
      }
    }
  }

  // Only the legal moves' logits are worked out.
  template <class Bits>
  void write_outputs(Batch& batch, int first, int rows) {
    HWY_ALIGN float values[kLanes] = {};
    for (int lane = 0; lane < rows; ++lane) {
      const Planes<Bits> planes = batch.planes<Bits>(first + lane);
      values[lane] = passes_[lane].value(count(planes.board.mover | planes.board.opponent));
      float* next = batch.priors(first + lane).data();
      passes_[lane].logits(planes.legal, [&](float logit) HWY_ATTR { *next++ = logit; });
    }
    const Floats d;
    for (int lane = 0; lane < kLanes; lane += hn::MaxLanes(d)) {
      const auto head = hn::Load(d, values + lane);
      const auto line = hn::Mul(head, hn::Set(d, network_->scale.steepness()));
      hn::Store(network_->scale.linear ? hn::Clamp(line, hn::Set(d, -1), hn::Set(d, 1)) : hn::Tanh(d, head),
                d, values + lane);
    }
    for (int lane = 0; lane < rows; ++lane) {
      softmax(batch.priors(first + lane).data(), count(batch.planes<Bits>(first + lane).legal));
      batch.value(first + lane) = values[lane];
    }
  }

  std::shared_ptr<const QuantisedNetwork> network_;
  PatternReader reader_;
  std::vector<const std::uint8_t*> tables_;  // each pattern's first row
  std::vector<DensePass> passes_;            // for each lane
};

std::unique_ptr<Evaluator> make_evaluator(std::shared_ptr<const QuantisedNetwork> network) {
  return std::make_unique<QuantisedEvaluator>(std::move(network));
}

}  // namespace outflank::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace outflank::model {

HWY_EXPORT(make_evaluator);

std::unique_ptr<Evaluator> make_quantised_evaluator(std::shared_ptr<const QuantisedNetwork> network) {
  return HWY_DYNAMIC_DISPATCH(make_evaluator)(std::move(network));
}

}  // namespace outflank::model
#endif
