#include "model/weights.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "common/error.h"
#include "common/settings.h"
#include "model/pattern/patterns.h"

namespace outflank::model {
namespace {

using Kind = Parameter::Kind;

class ParameterList {
 public:
  // He's initialisation for hidden layers. Heads start small, so that play starts out even.
  void weight(const std::string& layer, std::vector<std::int64_t> shape, Kind kind) {
    float inputs = 1;
    for (std::size_t axis = 1; axis < shape.size(); ++axis) inputs *= static_cast<float>(shape[axis]);
    list.push_back({layer + ".weight", std::move(shape), kind, 0,
                    std::sqrt((kind == Kind::kHidden ? 2.0F : 0.01F) / inputs)});
  }

  void with_bias(const std::string& layer, const std::vector<std::int64_t>& shape, Kind kind) {
    weight(layer, shape, kind);
    list.push_back({layer + ".bias", {shape[0]}, Kind::kPlain});
  }

  void normed_convolution(const std::string& layer, int outputs, int inputs, float gain) {
    weight(layer, {outputs, inputs, 3, 3}, Kind::kHidden);
    list.push_back({layer + ".norm.weight", {outputs}, Kind::kPlain, gain});
    list.push_back({layer + ".norm.bias", {outputs}, Kind::kPlain});
    list.push_back({layer + ".norm.mean", {outputs}, Kind::kStatistic});
    list.push_back({layer + ".norm.variance", {outputs}, Kind::kStatistic, 1});
  }

  std::vector<Parameter> list;
};

std::vector<Parameter> pattern_parameters(const Game& game, const ModelOptions& options) {
  ParameterList parameters;
  parameters.list.push_back(
      {"embedding", {PatternSet(game).rows(), options.embedding}, Kind::kEmbedding, 0.01F, 0.02F});
  for (int layer = 0; layer < options.layers; ++layer) {
    const int inputs = layer == 0 ? kSymmetries * options.embedding : options.hidden;
    parameters.with_bias(fmt::format("dense{}", layer), {options.hidden, inputs}, Kind::kHidden);
  }
  parameters.with_bias("policy", {game.squares(), options.hidden}, Kind::kPlain);
  parameters.with_bias("value", {1, options.hidden}, Kind::kPlain);
  parameters.with_bias("ownership", {game.squares(), options.hidden}, Kind::kPlain);
  return parameters.list;
}

std::vector<Parameter> resnet_parameters(const Encoding& encoding, const ModelOptions& options) {
  const int channels = options.channels;
  ParameterList parameters;
  parameters.normed_convolution("stem", channels, static_cast<int>(encoding.planes.size()) + 1, 1);
  for (int block = 0; block < options.blocks; ++block) {
    parameters.normed_convolution(fmt::format("block{}.first", block), channels, channels, 1);
    if (block_pools(block))
      parameters.with_bias(fmt::format("block{}.pool", block), {channels, channels}, Kind::kPlain);
    parameters.normed_convolution(fmt::format("block{}.second", block), channels, channels, 0.25F);
  }
  parameters.with_bias("policy", {1, channels, 1, 1}, Kind::kPlain);
  parameters.with_bias("value_hidden", {2 * channels, channels}, Kind::kHidden);
  parameters.with_bias("value", {encoding.values, 2 * channels}, Kind::kPlain);
  parameters.with_bias("ownership", {encoding.values, channels, 1, 1}, Kind::kPlain);
  if (encoding.choices > 0) parameters.with_bias("choice", {encoding.choices, channels}, Kind::kPlain);
  return parameters.list;
}

Settings describe(Weights& weights) {
  Settings settings;
  settings.section("game", weights.game);
  settings.section("model", weights.options);
  return settings;
}

void read_architecture(Weights& weights) {
  const auto& metadata = weights.file.metadata;
  if (!metadata.contains("model.type")) throw InputError("it holds no Outflank network");
  const Settings settings = describe(weights);
  for (const auto& [key, value] : metadata) {
    if (key.starts_with("game.") || key.starts_with("model.")) settings.set(key, value);
  }
  weights.game.resolve();
  weights.options.resolve(weights.game);
  for (const Parameter& parameter : list_parameters(weights.game, weights.options)) {
    const auto found = weights.file.tensors.find(parameter.name);
    if (found == weights.file.tensors.end() || found->second.shape != parameter.shape ||
        found->second.type != Tensor::Type::kFloat) {
      throw InputError(fmt::format("tensor {} is missing or has the wrong shape", parameter.name));
    }
    if (!std::ranges::all_of(found->second.as(), [](float value) { return std::isfinite(value); })) {
      throw InputError(fmt::format("tensor {} holds a number that is not finite", parameter.name));
    }
  }
}

}  // namespace

std::vector<Parameter> list_parameters(const Game& game, const ModelOptions& options) {
  return options.is_pattern() ? pattern_parameters(game, options)
                              : resnet_parameters(Encoding(game), options);
}

Weights Weights::initial(const Game& game, const ModelOptions& options, Random random) {
  Weights weights{game, options};
  weights.options.resolve(game);
  weights.file.metadata["planes"] = fmt::format("{}", fmt::join(Encoding(game).planes, ","));
  const Settings settings = describe(weights);
  for (const Settings::Entry& entry : settings.entries()) weights.file.metadata[entry.key] = entry.get();
  for (const Parameter& parameter : list_parameters(game, weights.options)) {
    Tensor& tensor = weights.file.tensors[parameter.name] = Tensor::zeros(parameter.shape);
    const float range = std::sqrt(12.0F) * parameter.deviation;
    for (float& value : tensor.as()) value = parameter.mean + range * (random.uniform() - 0.5F);
  }
  return weights;
}

Weights Weights::load(const std::filesystem::path& path) {
  Weights weights{.file = TensorFile::load(path)};
  try {
    read_architecture(weights);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
  return weights;
}

}  // namespace outflank::model
