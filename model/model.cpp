#include "model/model.h"

#include "model/architecture.h"
#include "model/float_network.h"

namespace outflank::model {

Model make_model(const std::shared_ptr<const Weights>& weights) {
  Model model = make_float_model(weights);
  weights->options.architecture().quantise(*weights, model);
  return model;
}

Model make_float_model(const std::shared_ptr<const Weights>& weights) {
  const EvaluatorFactory exact = [weights] { return std::make_unique<FloatNetwork>(weights); };
  return {.game = weights->game,
          .exact = exact,
          .fast = exact,
          .scale = weights->scale(),
          .weights = weights,
          .search_settings = weights->search_settings()};
}

std::vector<float> predict_ownership(const Weights& weights, const Position& position) {
  const std::shared_ptr<const Weights> borrowed(std::shared_ptr<void>(), &weights);
  return FloatNetwork(borrowed).ownership(batch_of(weights.game, {&position, 1}));
}

}  // namespace outflank::model
