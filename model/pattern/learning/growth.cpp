#include "model/pattern/learning/growth.h"

#include <algorithm>

#include "model/pattern/architecture.h"

namespace outflank::model {
namespace {

// One phase of a layer's tensors.
template <class Number>
struct LayerView {
  std::span<Number> weights;  // [output, input]
  std::span<Number> biases;

  [[nodiscard]] std::span<Number> row(std::size_t output) const {
    const std::size_t inputs = weights.size() / biases.size();
    return weights.subspan(output * inputs, inputs);
  }
};

template <class AnyWeights>
auto view_of(AnyWeights& weights, const std::string& layer, int phase, int phases) {
  const auto part = [&](const char* suffix) {
    const auto all = weights.file.tensors.at(layer + suffix).as();
    return all.subspan(phase * all.size() / phases, all.size() / phases);
  };
  return LayerView<typename decltype(part(""))::element_type>{part(".weight"), part(".bias")};
}

// Copies each of `parts` equal parts of `from` to the start of that part of `to`.
void copy_parts(std::span<const float> from, std::span<float> to, std::size_t parts) {
  const std::size_t each = from.size() / parts;
  for (std::size_t part = 0; part < parts; ++part)
    std::copy_n(&from[part * each], each, &to[part * to.size() / parts]);
}

// `input_parts` is how many equal parts the inputs come in, each of which may have grown.
void copy_layer(const LayerView<const float>& from, const LayerView<float>& to, int input_parts,
                float gain = 1) {
  for (std::size_t output = 0; output < from.biases.size(); ++output) {
    std::ranges::fill(to.row(output), 0.0F);
    copy_parts(from.row(output), to.row(output), input_parts);
    for (float& weight : to.row(output)) weight *= gain;
    to.biases[output] = gain * from.biases[output];
  }
}

// Its inputs are the views' sums, if it reads those, and then the last dense layer's outputs.
void copy_policy(const Weights& smaller, Weights& larger) {
  const LayerView<const float> from = view_of(smaller, "policy", 0, 1);
  const LayerView<float> to = view_of(larger, "policy", 0, 1);
  std::ranges::fill(to.weights, 0.0F);
  std::ranges::copy(from.biases, to.biases.begin());
  for (std::size_t square = 0; square < from.biases.size(); ++square) {
    const std::span<const float> old_row = from.row(square);
    const std::span<float> row = to.row(square);
    copy_parts(old_row.last(smaller.options.hidden), row.last(larger.options.hidden), 1);
    if (!smaller.options.policy_skip) continue;
    copy_parts(old_row.first(old_row.size() - smaller.options.hidden),
               row.first(row.size() - larger.options.hidden), kSymmetries);
  }
}

void make_identity(const LayerView<float>& layer, int units) {
  for (int unit = 0; unit < units; ++unit) {
    std::ranges::fill(layer.row(unit), 0.0F);
    layer.row(unit)[unit] = 1;
  }
}

}  // namespace

bool can_grow(const ModelOptions& smaller, const ModelOptions& larger) {
  return smaller.type == pattern_architecture().name() && larger.type == smaller.type &&
         smaller.embedding <= larger.embedding && smaller.hidden <= larger.hidden &&
         smaller.layers <= larger.layers && larger.phases % smaller.phases == 0 &&
         (larger.policy_skip || !smaller.policy_skip);
}

void grow(const Weights& smaller, const ValueScale& scale, Weights& larger) {
  copy_parts(smaller["embedding"].as(), larger.file.tensors.at("embedding").as(),
             smaller["embedding"].shape[0]);
  copy_policy(smaller, larger);
  copy_layer(view_of(smaller, "ownership", 0, 1), view_of(larger, "ownership", 0, 1), 1);

  const ValueScale wanted = larger.scale();
  const int phases = larger.options.phases;
  for (int phase = 0; phase < phases; ++phase) {
    const auto before = [&](const std::string& layer) {
      return view_of(smaller, layer, phase * smaller.options.phases / phases, smaller.options.phases);
    };
    for (int index = 0; const std::string& layer : dense_layers(larger.options)) {
      if (index < smaller.options.layers) {
        copy_layer(before(layer), view_of(larger, layer, phase, phases), index == 0 ? kSymmetries : 1);
      } else {
        make_identity(view_of(larger, layer, phase, phases), smaller.options.hidden);
      }
      ++index;
    }
    const int empties = scale.squares - (2 * phase + 1) * scale.squares / (2 * phases);
    const double gain = wanted.linear ? scale.head_discs(empties) / wanted.head_discs(empties) : 1;
    copy_layer(before("value"), view_of(larger, "value", phase, phases), 1, static_cast<float>(gain));
  }
}

}  // namespace outflank::model
