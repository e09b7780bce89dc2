#include "model/model.h"

#include "model/quantised.h"

namespace outflank {

Model make_model(const std::shared_ptr<const Weights>& weights) {
  const EvaluatorFactory exact = [weights] { return make_torch_evaluator(weights); };
  Model model{weights->game, exact, exact, weights->options.margin_weight};
  if (weights->options.is_pattern()) {
    model.fast = [network = std::make_shared<const QuantisedNetwork>(*weights)] {
      return make_quantised_evaluator(network);
    };
  }
  return model;
}

}  // namespace outflank
