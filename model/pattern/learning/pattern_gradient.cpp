#include "model/pattern/learning/pattern_gradient.h"

#include <cmath>
#include <deque>
#include <optional>
#include <ranges>

#include "model/pattern/architecture.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pattern/learning/pattern_gradient.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// These need highway.h first.
#include <hwy/contrib/math/math-inl.h>

#include "model/pattern/learning/float_layer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::model::HWY_NAMESPACE {

// Each of these two returns one position's loss, and writes `scale` times its gradient. The arrays have room
// up to a whole vector.

float cross_entropy(const float* logits, const float* target, int count, float scale, float* gradient) {
  const FloatTag d;
  const auto masked = [&](int index) HWY_ATTR {
    return hn::IfThenElse(hn::FirstN(d, count - index), hn::LoadU(d, logits + index),
                          hn::Set(d, kIllegalLogit));
  };
  const auto wanted = [&](int index) HWY_ATTR {
    return hn::IfThenElseZero(hn::FirstN(d, count - index), hn::LoadU(d, target + index));
  };
  auto largest = masked(0);
  for (int index = kFloatLanes; index < count; index += kFloatLanes)
    largest = hn::Max(largest, masked(index));
  largest = hn::MaxOfLanes(d, largest);
  auto powers = hn::Zero(d);
  auto mass = hn::Zero(d);
  auto agreement = hn::Zero(d);
  for (int index = 0; index < count; index += kFloatLanes) {
    constexpr float kVanishing = -25;  // a smaller power would lead to subnormal numbers, which are slow
    const auto shifted = hn::Sub(masked(index), largest);
    const auto power = hn::IfThenElseZero(hn::Gt(shifted, hn::Set(d, kVanishing)),
                                          hn::Exp(d, hn::Max(shifted, hn::Set(d, kVanishing))));
    hn::Store(power, d, gradient + index);
    powers = hn::Add(powers, power);
    mass = hn::Add(mass, wanted(index));
    agreement = hn::MulAdd(wanted(index), shifted, agreement);
  }
  powers = hn::SumOfLanes(d, powers);
  mass = hn::SumOfLanes(d, mass);
  for (int index = 0; index < count; index += kFloatLanes) {
    const auto error = hn::MulSub(hn::Load(d, gradient + index), hn::Div(mass, powers), wanted(index));
    hn::Store(hn::Mul(error, hn::Set(d, scale)), d, gradient + index);
  }
  return hn::GetLane(mass) * std::log(hn::GetLane(powers)) - hn::GetLane(hn::SumOfLanes(d, agreement));
}

float mean_squared_error(const float* outputs, const float* target, int count, float scale, float* gradient) {
  const FloatTag d;
  const float each = 1 / static_cast<float>(count);
  auto squares = hn::Zero(d);
  for (int index = 0; index < count; index += kFloatLanes) {
    const auto error = hn::IfThenElseZero(
        hn::FirstN(d, count - index), hn::Sub(hn::Load(d, outputs + index), hn::LoadU(d, target + index)));
    squares = hn::MulAdd(error, error, squares);
    hn::Store(hn::Mul(error, hn::Set(d, 2 * each * scale)), d, gradient + index);
  }
  return each * hn::GetLane(hn::SumOfLanes(d, squares));
}

class FusedGradient final : public PatternGradient {
 public:
  FusedGradient(const Weights& weights, LearnerOptions options)
      : options_(std::move(options)),
        encoding_(weights.game),
        scale_(weights.options.scale(weights.game)),
        phases_(weights.options.phases),
        reader_(weights.game),
        table_(weights["embedding"].as()),
        width_(weights.options.embedding),
        batch_(encoding_),
        chunk_(no_examples(weights.game)),
        features_(kSymmetries * width_) {
    Activations* hidden = &features_;
    for (const std::string& name : dense_layers(weights.options))
      hidden = &layers_.emplace_back(weights, name, phases_, *hidden, true).out;
    policy_.emplace(weights,
                    weights.options.policy_skip ? std::vector{&features_, hidden} : std::vector{hidden});
    value_ = &layers_.emplace_back(weights, "value", phases_, *hidden, false).out;
    ownership_ = &layers_.emplace_back(weights, "ownership", 1, *hidden, false).out;
  }

  Losses differentiate(const Examples& examples, const Output& output) override {
    for (FloatLayer& layer : layers_) layer.begin_step(output.dense);
    policy_->begin_step(output.dense);
    const std::size_t picks = kSymmetries * reader_.set().count();
    const std::size_t count = output.rows.size() / picks;
    losses_ = {};
    for (std::size_t first = 0; first < count; first += batch_.size()) {
      const int phase = take_chunk(examples, first);
      const int rows = batch_.size();
      const std::span<std::int32_t> picked = output.rows.subspan(first * picks, rows * picks);
      reader_.read_rows(batch_, picked);
      sum_embeddings(picked);
      for (FloatLayer& layer : layers_) layer.forward(rows, phase);
      std::fill_n(features_.gradients.data(), rows * features_.width, 0.0F);
      for (int row = 0; row < rows; ++row) add_losses(row);
      for (FloatLayer& layer : std::views::reverse(layers_)) layer.backward(rows, phase);
      features_.unclip(rows, &output.sums[first * features_.width]);
    }
    return losses_;
  }

 private:
  // Fills the batch and the targets with the examples from `first` on that share a phase, which it returns.
  int take_chunk(const Examples& examples, std::size_t first) {
    int phase = 0;
    std::visit(
        [&]<class Row>(std::vector<Row>& chunk) {
          const auto phase_at = [&](const Row& row) {
            return phase_of(count(row.planes.board.mover | row.planes.board.opponent), scale_.squares,
                            phases_);
          };
          const std::span left = std::span(std::get<std::vector<Row>>(examples)).subspan(first);
          phase = phase_at(left.front());
          chunk.clear();
          while (chunk.size() < std::min<std::size_t>(kChunkRows, left.size()) &&
                 phase_at(left[chunk.size()]) == phase)
            chunk.push_back(left[chunk.size()]);
        },
        chunk_);
    const std::size_t entries = kChunkRows * scale_.squares + kFloatLanes;
    policies_.resize(entries);
    masks_.resize(entries);
    owners_.resize(entries);
    write_targets(encoding_, chunk_, batch_,
                  {policies_.data(), masks_.data(), values_.data(), owners_.data(), weights_.data()});
    return phase;
  }

  void sum_embeddings(std::span<const std::int32_t> picked) {
    constexpr std::size_t kLookAhead = 4;  // sums
    const std::size_t fields = reader_.set().count();
    const std::size_t width = width_;
    float* out = features_.values.data();
    for (std::size_t first = 0; first < picked.size(); first += fields) {
      const std::int32_t* const coming =
          &picked[std::min(first + kLookAhead * fields, picked.size() - fields)];
      for (std::size_t column = 0; column < width; column += kStrip, out += kStrip) {
        Strip sum;
        for (std::size_t field = 0; field < fields; ++field) {
          Strip::prefetch(&table_[coming[field] * width + column]);
          sum.add(&table_[picked[first + field] * width + column]);
        }
        sum.clamped(0, kLargestActivation).store(out);
      }
    }
  }

  // Also starts the backward pass, at the heads.
  void add_losses(int row) {
    const float head = value_->values[row * value_->width];
    const float limit = 1 / scale_.steepness();
    const float estimate = scale_.linear ? std::clamp(head, -limit, limit) : std::tanh(head);
    const float share =
        1 / static_cast<float>(options_.batch_size) / (1 + options_.close_focus * estimate * estimate);
    const float* const weights = &weights_[row * TargetArrays::kWeights];

    const float slope = scale_.linear ? static_cast<float>(std::abs(head) < limit) : 1 - estimate * estimate;
    const float error = estimate - values_[row] * limit;
    const float value = share * weights[error < 0 ? TargetArrays::kValueTooLow : TargetArrays::kValueTooHigh];
    losses_.value += value * error * error;
    value_->gradients[row * value_->width] = options_.value_weight * value * 2 * error * slope;

    const int at = row * ownership_->width;
    const float ownership = share * weights[TargetArrays::kOwnership];
    losses_.ownership +=
        ownership * mean_squared_error(&ownership_->values[at], &owners_[row * scale_.squares],
                                       scale_.squares, options_.ownership_weight * ownership,
                                       &ownership_->gradients[at]);

    if (weights[TargetArrays::kPolicy] > 0) add_policy_loss(row, share * weights[TargetArrays::kPolicy]);
  }

  void add_policy_loss(int row, float weight) {
    constexpr int kMostMoves = kMaxSize * kMaxSize;
    std::array<int, kMostMoves> squares;
    int moves = 0;
    with_layout(encoding_.size, [&]<class Bits>(Bits) {
      for_each_square(batch_.planes<Bits>(row).legal, encoding_.size,
                      [&](int square, int /*bit*/) { squares[moves++] = square; });
    });
    HWY_ALIGN std::array<float, kMostMoves> errors;
    for (int move = 0; move < moves; ++move) {
      logits_[move] = policy_->forward(row, squares[move]);
      wanted_[move] = policies_[row * scale_.squares + squares[move]];
    }
    losses_.policy += weight * cross_entropy(logits_.data(), wanted_.data(), moves, weight, errors.data());
    policy_->backward(row, std::span(squares).first(moves), errors.data());
  }

  LearnerOptions options_;
  Encoding encoding_;
  ValueScale scale_;
  int phases_;
  PatternReader reader_;
  std::span<const float> table_;
  int width_;

  Batch batch_;
  Examples chunk_;
  std::vector<float> policies_, masks_, owners_;  // see TargetArrays
  std::array<float, kChunkRows> values_{};
  std::array<float, kChunkRows * TargetArrays::kWeights> weights_{};

  std::array<float, kMaxSize * kMaxSize> logits_{}, wanted_{};  // of one position's legal moves

  Activations features_;
  std::deque<FloatLayer> layers_;  // each after its input
  std::optional<LegalLogits> policy_;
  Activations* value_ = nullptr;
  Activations* ownership_ = nullptr;
  Losses losses_;
};

std::unique_ptr<PatternGradient> make_gradient(const Weights& weights, const LearnerOptions& options) {
  return std::make_unique<FusedGradient>(weights, options);
}

}  // namespace outflank::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace outflank::model {

HWY_EXPORT(make_gradient);

std::unique_ptr<PatternGradient> PatternGradient::create(const Weights& weights,
                                                         const LearnerOptions& options) {
  return HWY_DYNAMIC_DISPATCH(make_gradient)(weights, options);
}

}  // namespace outflank::model
#endif
