#include <c10/core/InferenceMode.h>

#include "model/fold.h"
#include "model/outputs.h"
#include "model/torch/backend.h"
#include "model/torch/network.h"

namespace outflank::model {
namespace {

TorchTensors inference_tensors(const Weights& weights, const TensorFile& folded) {
  prepare_thread_for_torch();
  TorchTensors tensors = views_of(folded);
  for (auto& [name, tensor] : tensors) {
    if (tensor.dim() == 4) tensor = tensor.contiguous(at::MemoryFormat::ChannelsLast);
  }
  tensors.merge(views_of(weights.file));  // for an embedding table
  return tensors;
}

class TorchEvaluator final : public Evaluator {
 public:
  explicit TorchEvaluator(std::shared_ptr<const Weights> weights)
      : weights_(std::move(weights)),
        encoding_(weights_->game),
        folded_(fold_norms(*weights_)),
        network_(*weights_, inference_tensors(*weights_, folded_)) {}

  void evaluate(Batch& batch) override {
    if (batch.size() == 0) return;
    prepare_thread_for_torch();
    const c10::InferenceMode inference;
    const Outputs outputs = network_.forward(network_.encode(batch), Mode::kInference);
    read_outputs(encoding_, at::cat({outputs.logits, outputs.value}, 1).data_ptr<float>(), batch);
  }

 private:
  std::shared_ptr<const Weights> weights_;
  Encoding encoding_;
  TensorFile folded_;
  TorchNetwork network_;
};

}  // namespace

std::unique_ptr<Evaluator> make_torch_evaluator(std::shared_ptr<const Weights> weights) {
  return std::make_unique<TorchEvaluator>(std::move(weights));
}

std::function<void()> make_plain_forward(std::shared_ptr<const Weights> weights, const Batch& batch) {
  prepare_thread_for_torch();
  const auto network = std::make_shared<TorchNetwork>(*weights, views_of(weights->file));
  return [network, input = network->encode(batch), kept = std::move(weights)] {
    prepare_thread_for_torch();
    const c10::InferenceMode inference;
    std::ignore = network->forward(input, Mode::kInference);
  };
}

}  // namespace outflank::model
