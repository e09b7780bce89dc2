// A dense layer's forward and backward passes in float32, on a few rows at a time. Highway includes this file
// once for each target, hence the unusual guard.

#if defined(OUTFLANK_FLOAT_LAYER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OUTFLANK_FLOAT_LAYER_INL_H
#undef OUTFLANK_FLOAT_LAYER_INL_H
#else
#define OUTFLANK_FLOAT_LAYER_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <span>

#include "model/pattern/learning/strip-inl.h"
#include "model/pattern/patterns.h"
#include "model/weights.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::model::HWY_NAMESPACE {

constexpr int kChunkRows = 24;  // whose activations fit in the first-level cache

// A matrix whose entry (row, column) is at data[row * row_step + column * column_step].
struct Strided {
  const float* data;
  std::ptrdiff_t row_step;
  std::ptrdiff_t column_step;
};

template <int kRows>
HWY_INLINE void add_tile(Strided a, const float* b, float* c, int depth, std::ptrdiff_t columns) {
  const FloatTag d;
  hn::Vec<FloatTag> sums[2 * kRows];
  HWY_UNROLL(12)
  for (int index = 0; index < 2 * kRows; ++index)
    sums[index] = hn::LoadU(d, c + index / 2 * columns + index % 2 * kFloatLanes);
  for (int step = 0; step < depth; ++step, a.data += a.column_step, b += columns) {
    const auto left = hn::LoadU(d, b);
    const auto right = hn::LoadU(d, b + kFloatLanes);
    HWY_UNROLL(6)
    for (int row = 0; row < kRows; ++row) {
      const auto factor = hn::Set(d, a.data[row * a.row_step]);
      sums[2 * row] = hn::MulAdd(factor, left, sums[2 * row]);
      sums[2 * row + 1] = hn::MulAdd(factor, right, sums[2 * row + 1]);
    }
  }
  HWY_UNROLL(12)
  for (int index = 0; index < 2 * kRows; ++index)
    hn::StoreU(sums[index], d, c + index / 2 * columns + index % 2 * kFloatLanes);
}

// c [rows, columns] += a [rows, depth] * b [depth, columns]. The columns are a multiple of 32.
inline HWY_NOINLINE void add_product(Strided a, const float* b, float* c, int rows, int depth, int columns) {
  for (int column = 0; column < columns; column += 2 * kFloatLanes) {
    for (int row = 0; row < rows;) {
      const Strided part = {a.data + row * a.row_step, a.row_step, a.column_step};
      float* const out = c + row * columns + column;
      if (rows - row >= 6 && rows - row != 8) {
        add_tile<6>(part, b + column, out, depth, columns);
        row += 6;
      } else if (rows - row >= 4) {
        add_tile<4>(part, b + column, out, depth, columns);
        row += 4;
      } else {
        add_tile<1>(part, b + column, out, depth, columns);
        row += 1;
      }
    }
  }
}

// A layer's outputs for kChunkRows rows, and the loss's gradient with respect to them.
struct Activations {
  explicit Activations(int count)
      : width((count + kStrip - 1) / kStrip * kStrip), values(kChunkRows * width), gradients(values.size()) {}

  void clip(int rows) {
    for (float& value : std::span(values).first(rows * width))
      value = std::clamp(value, 0.0F, kLargestActivation);
  }

  // The gradient before the clipped ReLU. `out` may be `gradients` itself.
  void unclip(int rows, float* out) const {
    const FloatTag d;
    for (int index = 0; index < rows * width; index += kFloatLanes) {
      const auto value = hn::Load(d, &values[index]);
      const auto passes = hn::And(hn::Gt(value, hn::Zero(d)), hn::Lt(value, hn::Set(d, kLargestActivation)));
      hn::StoreU(hn::IfThenElseZero(passes, hn::Load(d, &gradients[index])), d, out + index);
    }
  }

  int width;
  AlignedVector<float> values;
  AlignedVector<float> gradients;
};

// See Network::linear_by_phase().
class FloatLayer {
 public:
  FloatLayer(const Weights& weights, std::string name, int phases, Activations& input, bool clipped)
      : out(static_cast<int>(weights[name + ".bias"].shape[0]) / phases),
        name_(std::move(name)),
        weights_(weights[name_ + ".weight"].as()),
        biases_(weights[name_ + ".bias"].as()),
        phases_(phases),
        outputs_(static_cast<int>(biases_.size()) / phases),
        in_(input),
        clipped_(clipped),
        transposed_(phases * input.width * out.width) {}

  // Call it whenever the weights have changed.
  void begin_step(const std::map<std::string, std::span<float>>& gradients) {
    weight_gradients_ = gradients.at(name_ + ".weight");
    bias_gradients_ = gradients.at(name_ + ".bias");
    for (int phase = 0; phase < phases_; ++phase) {
      for (int input = 0; input < in_.width; ++input) {
        float* const row = &transposed_[(phase * in_.width + input) * out.width];
        for (int output = 0; output < outputs_; ++output)
          row[output] = weights_[(phase * outputs_ + output) * in_.width + input];
      }
    }
  }

  void forward(int rows, int phase) {
    phase %= phases_;
    for (int row = 0; row < rows; ++row)
      std::copy_n(&biases_[phase * outputs_], outputs_, &out.values[row * out.width]);
    add_product({in_.values.data(), in_.width, 1}, &transposed_[phase * in_.width * out.width],
                out.values.data(), rows, in_.width, out.width);
    if (clipped_) out.clip(rows);
    std::fill_n(out.gradients.data(), rows * out.width, 0.0F);
  }

  // Adds to the gradients of its tensors and of its input.
  void backward(int rows, int phase) {
    const int first = phase % phases_ * outputs_;
    float* const errors = out.gradients.data();
    if (clipped_) out.unclip(rows, errors);
    for (int row = 0; row < rows; ++row) {
      for (int output = 0; output < outputs_; ++output)
        bias_gradients_[first + output] += errors[row * out.width + output];
    }
    add_product({errors, 1, out.width}, in_.values.data(), &weight_gradients_[first * in_.width], outputs_,
                rows, in_.width);
    add_product({errors, out.width, 1}, &weights_[first * in_.width], in_.gradients.data(), rows, outputs_,
                in_.width);
  }

  Activations out;

 private:
  std::string name_;
  std::span<const float> weights_;  // [phase, output, input]
  std::span<const float> biases_;
  int phases_;
  int outputs_;
  Activations& in_;
  bool clipped_;
  AlignedVector<float> transposed_;  // [phase, input, output]
  std::span<float> weight_gradients_;
  std::span<float> bias_gradients_;
};

// The policy head, of which a position needs only the outputs of its legal moves. Its inputs are those of
// several layers, one after another.
class LegalLogits {
 public:
  LegalLogits(const Weights& weights, std::vector<Activations*> inputs)
      : weights_(weights["policy.weight"].as()),
        biases_(weights["policy.bias"].as()),
        inputs_(std::move(inputs)) {}

  void begin_step(const std::map<std::string, std::span<float>>& gradients) {
    weight_gradients_ = gradients.at("policy.weight");
    bias_gradients_ = gradients.at("policy.bias");
  }

  [[nodiscard]] HWY_INLINE float forward(int row, int square) const {
    const FloatTag d;
    const float* weight = &weights_[square * (weights_.size() / biases_.size())];
    auto left = hn::Zero(d);
    auto right = hn::Zero(d);
    for (const Activations* const in : inputs_) {
      const float* const values = &in->values[row * in->width];
      for (int index = 0; index < in->width; index += 2 * kFloatLanes, weight += 2 * kFloatLanes) {
        left = hn::MulAdd(hn::Load(d, values + index), hn::Load(d, weight), left);
        right =
            hn::MulAdd(hn::Load(d, values + index + kFloatLanes), hn::Load(d, weight + kFloatLanes), right);
      }
    }
    return biases_[square] + hn::GetLane(hn::SumOfLanes(d, hn::Add(left, right)));
  }

  // `errors` are the loss's gradients with respect to these squares' logits.
  HWY_INLINE void backward(int row, std::span<const int> squares, const float* errors) {
    const FloatTag d;
    const std::size_t inputs = weights_.size() / biases_.size();
    const float* weights = weights_.data();
    float* gradients = weight_gradients_.data();
    for (Activations* const in : inputs_) {
      for (int index = row * in->width; index < (row + 1) * in->width; index += 2 * kFloatLanes) {
        const std::array values = {hn::Load(d, &in->values[index]),
                                   hn::Load(d, &in->values[index + kFloatLanes])};
        std::array sums = {hn::Load(d, &in->gradients[index]),
                           hn::Load(d, &in->gradients[index + kFloatLanes])};
        for (std::size_t move = 0; move < squares.size(); ++move) {
          const auto error = hn::Set(d, errors[move]);
          for (const int half : {0, 1}) {
            const std::size_t at = squares[move] * inputs + half * kFloatLanes;
            sums[half] = hn::MulAdd(error, hn::Load(d, weights + at), sums[half]);
            hn::StoreU(hn::MulAdd(error, values[half], hn::LoadU(d, gradients + at)), d, gradients + at);
          }
        }
        for (const int half : {0, 1}) hn::Store(sums[half], d, &in->gradients[index + half * kFloatLanes]);
        weights += 2 * kFloatLanes;
        gradients += 2 * kFloatLanes;
      }
    }
    for (std::size_t move = 0; move < squares.size(); ++move) bias_gradients_[squares[move]] += errors[move];
  }

 private:
  std::span<const float> weights_;  // [square, input]
  std::span<const float> biases_;
  std::vector<Activations*> inputs_;
  std::span<float> weight_gradients_;
  std::span<float> bias_gradients_;
};

}  // namespace outflank::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
