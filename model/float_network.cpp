#include "model/float_network.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "model/architecture.h"
#include "model/fold.h"
#include "model/outputs.h"

namespace outflank::model {
namespace {

using Op = Network::Op;

// out += factor * row. Compilers vectorise it, since it leaves the order of every sum as it is.
void add_scaled(std::span<float> out, const float* row, float factor) {
  for (std::size_t index = 0; index < out.size(); ++index) out[index] += factor * row[index];
}

// In several partial sums, which compilers turn into vectors.
float dot(std::span<const float> in, const float* row) {
  std::array<float, 8> sums{};
  std::size_t index = 0;
  for (; index + sums.size() <= in.size(); index += sums.size()) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += in[index + lane] * row[index + lane];
  }
  for (; index < in.size(); ++index) sums[0] += in[index] * row[index];
  return std::reduce(sums.begin(), sums.end());
}

// out += in * matrix. After a ReLU many inputs are zero.
void add_product(std::span<const float> in, const float* matrix, std::span<float> out) {
  for (const float input : in) {
    if (input != 0) add_scaled(out, matrix, input);
    matrix += out.size();
  }
}

// From LibTorch's [output, input, tap] to [tap, input, output].
std::vector<float> outputs_last(const Tensor& weight) {
  const std::span<const float> from = weight.as();
  const auto outputs = static_cast<std::size_t>(weight.shape[0]);
  const auto inputs = static_cast<std::size_t>(weight.shape[1]);
  const std::size_t taps = from.size() / (outputs * inputs);
  std::vector<float> to(from.size());
  for (std::size_t index = 0; index < from.size(); ++index)
    to[(index % taps * inputs + index / taps % inputs) * outputs + index / (taps * inputs)] = from[index];
  return to;
}

}  // namespace

FloatNetwork::FloatNetwork(std::shared_ptr<const Weights> weights, Convolver convolver)
    : weights_(std::move(weights)),
      network_(describe_network(weights_->game, weights_->options)),
      for_search_(network_.last_readers({network_.logits, network_.value})),
      convolver_(std::move(convolver)) {
  if (network_.features()) encoder_ = network_.features()->make_encoder();
  const TensorFile folded = fold_norms(*weights_);
  for (const Network::Node& node : network_.nodes()) {
    values_.emplace_back(network_.size(static_cast<int>(layers_.size())) + kSlack);
    Layer& layer = layers_.emplace_back();
    if (node.op != Op::kLinear && (node.op != Op::kConvolution || convolver_)) continue;
    const std::span<const float> biases = folded.tensors.at(node.layer + ".bias").as();
    const Tensor& weight = folded.tensors.at(node.layer + ".weight");
    layer.weights =
        node.op == Op::kLinear ? std::vector(weight.as().begin(), weight.as().end()) : outputs_last(weight);
    layer.biases.assign(biases.begin(), biases.end());
  }
}

void FloatNetwork::evaluate(Batch& batch) {
  encode(batch);
  for (int row = 0; row < batch.size(); ++row) {
    forward(batch, row, for_search_);
    read_outputs(network_.encoding(), values_[network_.logits].data(), values_[network_.value].data(), batch,
                 row);
  }
}

std::vector<float> FloatNetwork::ownership(const Batch& batch) {
  encode(batch);
  forward(batch, 0, network_.last_readers({network_.ownership}));
  const std::span<const float> owners = value_of(network_.ownership);
  return {owners.begin(), owners.end()};
}

void FloatNetwork::encode(const Batch& batch) {
  if (!encoder_) return;
  embedding_rows_.resize(batch.size() * network_.features()->bags * network_.features()->fields.size());
  encoder_(batch, embedding_rows_);
}

void FloatNetwork::forward(const Batch& batch, int row, const std::vector<int>& last_readers) {
  for (Network::Value number = 0; number < std::ssize(values_); ++number) {
    if (last_readers[number] != Network::kUnused) compute(number, batch, row);
  }
}

void FloatNetwork::compute(Network::Value number, const Batch& batch, int row) {
  const Network::Node& node = network_.nodes()[number];
  const Layer& layer = layers_[number];
  const std::span<float> out = value_of(number);
  const int squares = weights_->game.squares();
  const auto in = [&](int which) -> std::span<const float> { return value_of(node.inputs[which]); };
  const auto in_on = [&](int which, int square) {
    const int channels = network_.nodes()[node.inputs[which]].channels;
    return std::span<const float>(values_[node.inputs[which]]).subspan(square * channels, channels);
  };
  const auto out_on = [&](int square) { return out.subspan(square * node.channels, node.channels); };

  if (node.op == Op::kConvolution && convolver_) {
    convolver_(number, in(0).data(), node.inputs.size() > 1 ? in(1).data() : nullptr, out.data());
    return;
  }
  std::ranges::fill(out, 0.0F);
  switch (node.op) {
    case Op::kPlanes:
      write_planes(network_.encoding(), batch.words(row), out.data(), 1, node.channels);
      for (int square = 0; square < squares; ++square) out_on(square).back() = 1;
      break;
    case Op::kEmbeddingBag:
      sum_embeddings(node.layer, row, out);
      break;
    case Op::kLinear:
      for (int square = 0; square < (node.spatial ? squares : 1); ++square) {
        const std::span<const float> inputs = in_on(0, square);
        for (int output = 0; output < node.channels; ++output)
          out_on(square)[output] = layer.biases[output] + dot(inputs, &layer.weights[output * inputs.size()]);
      }
      break;
    case Op::kConvolution:
      convolve(layer, in(0), out);
      if (node.inputs.size() > 1) add_scaled(out, in(1).data(), 1);
      for (float& x : out) x = std::max(x, 0.0F);
      break;
    case Op::kRelu:
      std::ranges::transform(in(0), out.begin(), [](float x) { return std::max(x, 0.0F); });
      break;
    case Op::kClippedRelu:
      std::ranges::transform(in(0), out.begin(), [&](float x) { return std::clamp(x, 0.0F, node.limit); });
      break;
    case Op::kTanh:
      std::ranges::transform(in(0), out.begin(), [](float x) { return std::tanh(x); });
      break;
    case Op::kHardTanh:
      std::ranges::transform(in(0), out.begin(),
                             [&](float x) { return std::clamp(x / node.limit, -1.0F, 1.0F); });
      break;
    case Op::kPickPhase: {
      const int phases = static_cast<int>(in(0).size() / out.size());
      std::copy_n(&in(0)[phase_of(batch.discs(row), squares, phases) * out.size()], out.size(), out.begin());
      break;
    }
    case Op::kMeanPool:
      for (int square = 0; square < squares; ++square)
        add_scaled(out, in_on(0, square).data(), 1 / static_cast<float>(squares));
      break;
    case Op::kMaskedSum:
      for (int square = 0; square < squares; ++square)
        add_scaled(out, in_on(0, square).data(), in_on(1, square)[node.plane]);
      break;
    case Op::kAddToChannels:
      std::ranges::copy(in(0), out.begin());
      for (int square = 0; square < squares; ++square) add_scaled(out_on(square), in(1).data(), 1);
      break;
    case Op::kFlatten:
      for (int index = 0; index < node.channels; ++index)
        out[index] = in_on(0, index % squares)[index / squares];
      break;
    case Op::kConcatenate:
      std::ranges::copy(in(1), std::ranges::copy(in(0), out.begin()).out);
      break;
  }
}

std::span<float> FloatNetwork::value_of(Network::Value number) {
  return std::span(values_[number]).first(values_[number].size() - kSlack);
}

void FloatNetwork::sum_embeddings(const std::string& table, int row, std::span<float> out) const {
  const std::span<const float> embeddings = (*weights_)[table].as();
  const std::size_t bags = network_.features()->bags;
  const std::size_t fields = network_.features()->fields.size();
  const std::size_t width = out.size() / bags;
  const std::int32_t* picked = &embedding_rows_[row * bags * fields];
  for (std::size_t bag = 0; bag < bags; ++bag) {
    for (std::size_t field = 0; field < fields; ++field)
      add_scaled(out.subspan(bag * width, width), &embeddings[*picked++ * width], 1);
  }
}

void FloatNetwork::convolve(const Layer& layer, std::span<const float> in, std::span<float> out) const {
  const int size = weights_->game.size;
  const std::size_t inputs = in.size() / (size * size);
  const std::size_t outputs = layer.biases.size();
  for (int square = 0; square < size * size; ++square) {
    const std::span<float> sums = out.subspan(square * outputs, outputs);
    std::ranges::copy(layer.biases, sums.begin());
    for (int tap = 0; tap < 9; ++tap) {
      const int row = square / size + tap / 3 - 1;
      const int column = square % size + tap % 3 - 1;
      if (row < 0 || row >= size || column < 0 || column >= size) continue;
      add_product(in.subspan((row * size + column) * inputs, inputs), &layer.weights[tap * inputs * outputs],
                  sums);
    }
  }
}

}  // namespace outflank::model
