// The pattern network. In each of the board's eight views, the patterns' embeddings are summed. The eight
// sums, side by side, go through a clipped ReLU, a few dense layers, and linear heads.

#include "model/pattern/patterns.h"
#include "model/torch/network.h"

namespace outflank::model {
namespace {

class PatternNetwork final : public Network {
 public:
  PatternNetwork(const Game& game, int layers, TorchTensors tensors)
      : reader_(game), layers_(layers), tensors_(std::move(tensors)) {}

  // Rows of the embedding table: [batch, view, pattern].
  at::Tensor encode(const Batch& batch) override {
    at::Tensor rows = at::empty({batch.size(), kSymmetries, reader_.set().count()}, at::kInt);
    reader_.read_rows(batch, {rows.data_ptr<std::int32_t>(), static_cast<std::size_t>(rows.numel())});
    return rows;
  }

  [[nodiscard]] Outputs forward(const at::Tensor& rows, Mode mode) const override {
    const at::Tensor bags = at::arange(0, rows.numel(), rows.size(2), at::kInt);
    at::Tensor embedded = std::get<0>(at::embedding_bag(tensors_.at("embedding"), rows.view(-1), bags))
                              .view({rows.size(0), -1});
    if (mode != Mode::kInference) embedded = embedded.detach().set_requires_grad(true);

    at::Tensor hidden = at::hardtanh(embedded, 0, kLargestActivation);
    for (int layer = 0; layer < layers_; ++layer) {
      hidden = at::hardtanh(apply_linear(tensors_, "dense" + std::to_string(layer), hidden), 0,
                            kLargestActivation);
    }
    Outputs outputs{apply_linear(tensors_, "policy", hidden), apply_linear(tensors_, "value", hidden).tanh()};
    if (mode != Mode::kInference) {
      outputs.ownership = apply_linear(tensors_, "ownership", hidden);
      outputs.embedded = embedded;
    }
    return outputs;
  }

 private:
  PatternReader reader_;
  int layers_;
  TorchTensors tensors_;
};

}  // namespace

std::unique_ptr<Network> make_pattern_network(const Game& game, const ModelOptions& options,
                                              TorchTensors tensors) {
  return std::make_unique<PatternNetwork>(game, options.layers, std::move(tensors));
}

}  // namespace outflank::model
