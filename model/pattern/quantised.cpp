#include "model/pattern/quantised.h"

#include "model/pattern/architecture.h"
#include "model/pattern/embedding_kernels.h"
#include "model/pattern/patterns.h"

namespace outflank::model {
namespace {

QuantisedNetwork::Phase quantise_phase(const Weights& weights, int number) {
  const auto part = [&](const std::string& name) {
    const std::size_t each = weights[name].as().size() / weights.options.phases;
    return weights[name].as().subspan(number * each, each);
  };
  QuantisedNetwork::Phase phase{
      .value = quantise_layer(part("value.weight"), part("value.bias"), kActivationStep, 1)};
  for (const std::string& name : dense_layers(weights.options)) {
    phase.dense.push_back(
        quantise_tiled_layer(part(name + ".weight"), part(name + ".bias"), kActivationStep, kActivationStep));
  }
  return phase;
}

}  // namespace

QuantisedNetwork::QuantisedNetwork(const Weights& weights)
    : game(weights.game),
      scale(weights.scale()),
      embedding_width(weights.options.embedding),
      embedding(weights["embedding"].as().size()),
      policy(quantise_layer(weights["policy.weight"].as(), weights["policy.bias"].as(), kActivationStep, 1)) {
  quantise_embedding(weights["embedding"].as(), embedding);
  for (int phase = 0; phase < weights.options.phases; ++phase)
    phases.push_back(quantise_phase(weights, phase));
  for (int discs = 0; discs <= game.squares(); ++discs)
    phase_by_discs.push_back(phase_of(discs, game.squares(), weights.options.phases));
}

}  // namespace outflank::model
