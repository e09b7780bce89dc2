#include "model/torch/backend.h"

#include "model/architecture.h"
#include "model/model.h"

namespace outflank::model {

Device device_for(const ModelOptions& options, const Device& wanted) {
  return options.architecture().runs_on_gpu() ? wanted : Device();
}

Model make_model(const std::shared_ptr<const Weights>& weights, const Device& device) {
  LiveModel model(weights, device);
  model.refresh();
  return model.get();
}

LiveModel::LiveModel(std::shared_ptr<const Weights> weights, const Device& device)
    : model_(make_float_model(weights)) {
  if (!weights->options.architecture().runs_on_gpu()) return;
  model_.exact = model_.fast = [weights] { return make_torch_evaluator(weights); };
  if (device.is_cpu()) return;
  on_device_ = make_device_network(std::move(weights), device);
  model_.fast = [network = on_device_] { return network->evaluator(); };
  model_.widest_batch = 1024;
}

void LiveModel::refresh() {
  if (on_device_) {
    on_device_->load();
  } else {
    model_.weights->options.architecture().quantise(*model_.weights, model_);
  }
}

}  // namespace outflank::model
