#pragma once

#include <memory>

#include "model/model.h"

namespace outflank::alphabeta {

// A pattern network with random weights, made large enough that its values and logits differ widely.
inline model::Model random_model(const Game& game, int hidden = 32, int layers = 1, int embedding = 32) {
  model::ModelOptions options;
  options.margin_weight = 1;
  options.embedding = embedding;
  options.hidden = hidden;
  options.layers = layers;
  model::Weights weights = model::Weights::initial(game, options, Random(7));
  for (const char* const name : {"embedding", "value.weight", "policy.weight"}) {
    for (float& weight : weights.file.tensors.at(name).as()) weight *= 8;
  }
  return model::make_model(std::make_shared<const model::Weights>(std::move(weights)));
}

}  // namespace outflank::alphabeta
