#include "model/pattern/quantised.h"

#include "model/pattern/embedding_kernels.h"
#include "model/pattern/patterns.h"

namespace outflank::model {
namespace {

QuantisedLayer quantise_head(const Weights& weights, const std::string& name) {
  return quantise_layer(weights[name + ".weight"].as(), weights[name + ".bias"].as(), kActivationStep, 1);
}

}  // namespace

QuantisedNetwork::QuantisedNetwork(const Weights& weights)
    : game(weights.game),
      embedding_width(weights.options.embedding),
      embedding(weights["embedding"].as().size()),
      policy(quantise_head(weights, "policy")),
      value(quantise_head(weights, "value")) {
  quantise_embedding(weights["embedding"].as(), embedding);
  for (int layer = 0; layer < weights.options.layers; ++layer) {
    const std::string name = "dense" + std::to_string(layer);
    dense.push_back(quantise_tiled_layer(weights[name + ".weight"].as(), weights[name + ".bias"].as(),
                                         kActivationStep, kActivationStep));
  }
}

}  // namespace outflank::model
