#include "model/model.h"

#include "model/pattern/quantised.h"

namespace outflank::model {

Model make_model(const std::shared_ptr<const Weights>& weights, const Device& device) {
  LiveModel model(weights, device);
  model.refresh();
  return model.get();
}

LiveModel::LiveModel(std::shared_ptr<const Weights> weights, const Device& device)
    : weights_(std::move(weights)) {
  const EvaluatorFactory exact = [kept = weights_] { return make_torch_evaluator(kept); };
  model_ = {weights_->game, exact, exact, weights_->options.margin_weight};
  if (device_for(weights_->options, device).is_cpu()) return;
  on_device_ = make_device_network(weights_, device);
  model_.fast = [network = on_device_] { return network->evaluator(); };
  model_.widest_batch = 1024;
}

void LiveModel::refresh() {
  if (on_device_) on_device_->load();
  if (weights_->options.is_pattern()) {
    model_.fast = [network = std::make_shared<const QuantisedNetwork>(*weights_)] {
      return make_quantised_evaluator(network);
    };
  }
}

}  // namespace outflank::model
