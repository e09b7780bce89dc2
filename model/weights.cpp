#include "model/weights.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "common/error.h"
#include "common/settings.h"
#include "model/architecture.h"
#include "model/pattern/embedding_kernels.h"
#include "model/pattern/patterns.h"

namespace outflank::model {
namespace {

constexpr std::string_view kSearchPrefix = "play.";

Settings settings_of(Game& game, ModelOptions& options) {
  Settings settings;
  settings.section("game", game);
  settings.section("model", options);
  return settings;
}

// It is exact, so quantising again gives the same bytes.
Tensor dequantised(const Tensor& bytes) {
  Tensor table = Tensor::zeros(bytes.shape);
  std::ranges::transform(bytes.as<std::uint8_t>(), table.as().begin(), [](std::uint8_t byte) {
    return static_cast<float>(byte - kEmbeddingZero) * kEmbeddingStep;
  });
  return table;
}

void read_network(Weights& weights) {
  if (!weights.file.metadata.contains("model.type")) throw InputError("it holds no Outflank network");
  std::tie(weights.game, weights.options) = read_description(weights.file.metadata);
  std::ignore = weights.scale();  // which checks its gains
  const Network network = describe_network(weights.game, weights.options);
  for (const Parameter& parameter : network.parameters()) {
    const auto found = weights.file.tensors.find(parameter.name);
    const bool may_be_bytes = parameter.kind == Parameter::Kind::kEmbedding;
    if (found == weights.file.tensors.end() || found->second.shape != parameter.shape ||
        (found->second.type != Tensor::Type::kFloat && !may_be_bytes)) {
      throw InputError(fmt::format("tensor {} is missing or has the wrong shape", parameter.name));
    }
    Tensor& tensor = found->second;
    if (tensor.type == Tensor::Type::kByte) tensor = dequantised(tensor);
    if (!tensor.is_finite())
      throw InputError(fmt::format("tensor {} holds a number that is not finite", parameter.name));
  }
}

}  // namespace

std::pair<Game, ModelOptions> read_description(const std::map<std::string, std::string>& metadata) {
  Game game;
  ModelOptions options = ModelOptions::unless_named();
  const Settings settings = settings_of(game, options);
  for (const auto& [key, value] : metadata) {
    if (key.starts_with("game.") || key.starts_with("model.")) settings.set(key, value);
  }
  game.resolve();
  options.resolve(game);
  return {game, options};
}

Weights Weights::initial(const Game& game, const ModelOptions& options, Random random) {
  Weights weights{game, options};
  weights.options.resolve(game);
  const Network network = describe_network(game, weights.options);
  weights.file.metadata = settings_of(weights.game, weights.options).values();
  weights.file.metadata.merge(weights.options.scale(game).metadata());
  weights.file.metadata["planes"] = fmt::format("{}", fmt::join(network.encoding().planes, ","));
  for (const Parameter& parameter : network.parameters()) {
    Tensor& tensor = weights.file.tensors[parameter.name] = Tensor::zeros(parameter.shape);
    const float range = std::sqrt(12.0F) * parameter.deviation;  // of a uniform distribution
    const std::span<float> all = tensor.as();
    const std::size_t each = all.size() / parameter.phases;  // the phases start out alike
    for (std::size_t index = 0; index < all.size(); ++index)
      all[index] = index < each ? parameter.mean + range * (random.uniform() - 0.5F) : all[index - each];
  }
  return weights;
}

Weights Weights::load(const std::filesystem::path& path) {
  return from_tensors(TensorFile::load(path), path.string());
}

Weights Weights::parse(std::string_view bytes, const std::string& name) {
  return from_tensors(TensorFile::parse(bytes, name), name);
}

Weights Weights::from_tensors(TensorFile file, const std::string& name) {
  Weights weights{.file = std::move(file)};
  try {
    read_network(weights);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
  return weights;
}

std::map<std::string, std::string> Weights::search_settings() const {
  std::map<std::string, std::string> settings;
  for (const auto& [key, value] : file.metadata) {
    if (key.starts_with(kSearchPrefix)) settings[key.substr(kSearchPrefix.size())] = value;
  }
  return settings;
}

void Weights::set_search_settings(const std::map<std::string, std::string>& settings) {
  std::erase_if(file.metadata, [](const auto& entry) { return entry.first.starts_with(kSearchPrefix); });
  for (const auto& [key, value] : settings) file.metadata[std::string(kSearchPrefix) + key] = value;
}

TensorFile Weights::quantised_file() const {
  const Network network = describe_network(game, options);
  if (!network.features()) {
    throw InputError(
        fmt::format("a {} network has no 8-bit export, which shrinks only an embedding table", options.type));
  }
  TensorFile quantised{.metadata = file.metadata};
  for (const Parameter& parameter : network.parameters()) {
    Tensor& tensor = quantised.tensors[parameter.name];
    if (parameter.kind == Parameter::Kind::kEmbedding) {
      tensor = Tensor::zeros(parameter.shape, Tensor::Type::kByte);
      quantise_embedding((*this)[parameter.name].as(), tensor.as<std::uint8_t>());
    } else {
      tensor = (*this)[parameter.name];
    }
  }
  return quantised;
}

}  // namespace outflank::model
