#include "model/network.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace outflank::model {

std::int64_t Parameter::size() const {
  return std::accumulate(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies());
}

Network::Value Network::planes() {
  return add({.op = Op::kPlanes, .channels = static_cast<int>(encoding_.planes.size()) + 1, .spatial = true});
}

Network::Value Network::embedding_bag(const std::string& table, SparseFeatures features, int width) {
  const SparseFeatures::Field last = features.fields.back();
  parameters_.push_back({table, {last.first_row + last.rows, width}, Kind::kEmbedding, 0.01F, 0.02F});
  features_ = std::move(features);
  return add({.op = Op::kEmbeddingBag, .channels = features_->bags * width, .layer = table});
}

Network::Value Network::linear(const std::string& layer, Value input, int outputs, Kind kind) {
  const bool spatial = nodes_[input].spatial;
  std::vector<std::int64_t> shape = {outputs, nodes_[input].channels};
  if (spatial) shape.resize(4, 1);
  add_weight(layer, shape, kind);
  parameters_.push_back({layer + ".bias", {outputs}, Kind::kPlain});
  return add({Op::kLinear, {input}, outputs, spatial, layer});
}

Network::Value Network::linear_by_phase(const std::string& layer, Value input, int outputs, Kind kind,
                                        int phases) {
  const Value all = linear(layer, input, phases * outputs, kind);
  for (Parameter& parameter : std::span(parameters_).last(2)) parameter.phases = phases;
  return phases == 1 ? all : add({Op::kPickPhase, {all}, outputs});
}

Network::Value Network::convolution(const std::string& layer, Value input, int outputs, float gain,
                                    std::optional<Value> skip) {
  add_weight(layer, {outputs, nodes_[input].channels, 3, 3}, Kind::kHidden);
  parameters_.push_back({layer + ".norm.weight", {outputs}, Kind::kPlain, gain});
  parameters_.push_back({layer + ".norm.bias", {outputs}, Kind::kPlain});
  parameters_.push_back({layer + ".norm.mean", {outputs}, Kind::kStatistic});
  parameters_.push_back({layer + ".norm.variance", {outputs}, Kind::kStatistic, 1});
  return add({Op::kConvolution, skip ? std::vector{input, *skip} : std::vector{input}, outputs, true, layer});
}

Network::Value Network::relu(Value input) { return elementwise(Op::kRelu, input); }

Network::Value Network::value_curve(Value head, const ValueScale& scale) {
  const Value curved = elementwise(scale.linear ? Op::kHardTanh : Op::kTanh, head);
  nodes_[curved].limit = 1 / scale.steepness();
  return curved;
}

Network::Value Network::clipped_relu(Value input, float limit) {
  const Value clipped = elementwise(Op::kClippedRelu, input);
  nodes_[clipped].limit = limit;
  return clipped;
}

Network::Value Network::mean_pool(Value input) {
  return add({Op::kMeanPool, {input}, nodes_[input].channels});
}

// The planes are the first node.
Network::Value Network::masked_sum(Value input, int plane) {
  return add(
      {.op = Op::kMaskedSum, .inputs = {input, 0}, .channels = nodes_[input].channels, .plane = plane});
}

Network::Value Network::add_to_channels(Value input, Value bias) {
  return add({Op::kAddToChannels, {input, bias}, nodes_[input].channels, true});
}

Network::Value Network::flatten(Value input) { return add({Op::kFlatten, {input}, size(input)}); }

Network::Value Network::concatenate(Value first, Value second) {
  return add({Op::kConcatenate, {first, second}, size(first) + size(second)});
}

int Network::size(Value of) const {
  return nodes_[of].channels * (nodes_[of].spatial ? encoding_.size * encoding_.size : 1);
}

// A convolution keeps its sums and their gradient too.
std::int64_t Network::activations() const {
  std::int64_t count = 0;
  for (Value of = 0; of < std::ssize(nodes_); ++of)
    count += (nodes_[of].op == Op::kConvolution ? 3 : 1) * size(of);
  return count;
}

std::vector<int> Network::last_readers(const std::vector<Value>& outputs) const {
  const auto count = static_cast<int>(nodes_.size());
  std::vector<int> readers(count, kUnused);
  for (const Value output : outputs) readers[output] = count;
  for (Value reader = count - 1; reader >= 0; --reader) {
    if (readers[reader] == kUnused) continue;
    for (const Value input : nodes_[reader].inputs) readers[input] = std::max(readers[input], reader);
  }
  return readers;
}

Network::Value Network::add(Node node) {
  nodes_.push_back(std::move(node));
  return static_cast<Value>(nodes_.size()) - 1;
}

Network::Value Network::elementwise(Op op, Value input) {
  return add({op, {input}, nodes_[input].channels, nodes_[input].spatial});
}

// Hidden layers have He's initialisation (He et al., 2015). Heads start small, so that play starts out even.
void Network::add_weight(const std::string& layer, std::vector<std::int64_t> shape, Kind kind) {
  float fan_in = 1;
  for (std::size_t axis = 1; axis < shape.size(); ++axis) fan_in *= static_cast<float>(shape[axis]);
  const float deviation = std::sqrt((kind == Kind::kHidden ? 2.0F : 0.01F) / fan_in);
  parameters_.push_back({layer + ".weight", std::move(shape), kind, 0, deviation});
}

}  // namespace outflank::model
