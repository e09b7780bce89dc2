#include <c10/core/InferenceMode.h>

#include "model/model.h"
#include "model/resnet/fold.h"
#include "model/torch/network.h"

namespace outflank::model {
namespace {

class TorchEvaluator final : public Evaluator {
 public:
  explicit TorchEvaluator(std::shared_ptr<const Weights> weights)
      : weights_(std::move(weights)), encoding_(weights_->game) {
    prepare_thread_for_torch();
    const bool pattern = weights_->options.is_pattern();
    if (!pattern) folded_ = fold_norms(*weights_);
    TorchTensors tensors = views_of(pattern ? weights_->file : folded_);
    for (auto& [name, tensor] : tensors) {
      if (tensor.dim() == 4) tensor = tensor.contiguous(at::MemoryFormat::ChannelsLast);
    }
    network_ = make_network(weights_->game, weights_->options, std::move(tensors));
  }

  void evaluate(Batch& batch) override {
    if (batch.size() == 0) return;
    prepare_thread_for_torch();
    const c10::InferenceMode inference;
    const Outputs outputs = network_->forward(network_->encode(batch), Mode::kInference);
    read_outputs(encoding_, at::cat({outputs.logits, outputs.value}, 1).data_ptr<float>(), batch);
  }

 private:
  std::shared_ptr<const Weights> weights_;
  Encoding encoding_;
  TensorFile folded_;
  std::unique_ptr<Network> network_;
};

}  // namespace

std::unique_ptr<Evaluator> make_torch_evaluator(std::shared_ptr<const Weights> weights) {
  return std::make_unique<TorchEvaluator>(std::move(weights));
}

std::function<void()> make_plain_forward(std::shared_ptr<const Weights> weights, const Batch& batch) {
  prepare_thread_for_torch();
  const std::shared_ptr<Network> network =
      make_network(weights->game, weights->options, views_of(weights->file));
  return [network, input = network->encode(batch), kept = std::move(weights)] {
    prepare_thread_for_torch();
    const c10::InferenceMode inference;
    std::ignore = network->forward(input, Mode::kInference);
  };
}

}  // namespace outflank::model
