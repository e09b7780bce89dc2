#include <c10/core/InferenceMode.h>

#include "mcts/softmax.h"
#include "model/fold.h"
#include "model/model.h"
#include "model/torch/network.h"

namespace outflank {
namespace {

class TorchEvaluator final : public Evaluator {
 public:
  explicit TorchEvaluator(std::shared_ptr<const Weights> weights) : weights_(std::move(weights)) {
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
    const auto logits = outputs.logits.accessor<float, 2>();
    const auto values = outputs.value.accessor<float, 2>();
    const int size = weights_->game.size;
    with_layout(size, [&]<class Bits>(Bits) {
      for (int row = 0; row < batch.size(); ++row) {
        std::size_t moves = 0;
        for_each_square(batch.planes<Bits>(row).legal, size,
                        [&](int square, int /*bit*/) { batch.priors(row)[moves++] = logits[row][square]; });
        softmax(batch.priors(row).first(moves));
        for (int seat = 0; seat < values.size(1); ++seat) batch.values(row)[seat] = values[row][seat];
      }
    });
  }

 private:
  std::shared_ptr<const Weights> weights_;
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

}  // namespace outflank
