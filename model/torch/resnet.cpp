// AlphaZero's residual tower, with global pooling: the mean of each channel over the board biases the
// channels of every second block, and feeds the value head.

#include "model/torch/network.h"

namespace outflank {
namespace {

class Resnet final : public Network {
 public:
  Resnet(const Game& game, int blocks, TorchTensors tensors)
      : size_(game.size), blocks_(blocks), tensors_(std::move(tensors)) {}

  // [batch, 4, size, size]: the mover's discs, the opponent's, the legal squares, and ones, which tell an
  // empty square from the padding. Channels lie last in memory, where convolutions are fastest.
  at::Tensor encode(const Batch& batch) override {
    constexpr int kPlanes = 4;
    const at::Tensor input = at::zeros({batch.size(), size_, size_, kPlanes});
    input.select(3, kPlanes - 1).fill_(1);
    with_layout(size_, [&]<class Bits>(Bits) {
      for (int row = 0; row < batch.size(); ++row) {
        const auto [board, legal] = batch.planes<Bits>(row);
        float* plane = input.data_ptr<float>() + row * size_ * size_ * kPlanes;
        for (const Bits& bits : {board.mover, board.opponent, legal}) {
          for_each_square(bits, size_, [&](int square, int /*bit*/) { plane[square * kPlanes] = 1; });
          ++plane;
        }
      }
    });
    return input.permute({0, 3, 1, 2});
  }

  [[nodiscard]] Outputs forward(const at::Tensor& input, Mode mode) const override {
    at::Tensor tower = convolve("stem", input, mode).relu_();
    for (int block = 0; block < blocks_; ++block) {
      const std::string name = "block" + std::to_string(block);
      at::Tensor inner = convolve(name + ".first", tower, mode).relu_();
      if (block_pools(block)) {
        inner = inner + apply_linear(tensors_, name + ".pool", inner.mean({2, 3})).unsqueeze(2).unsqueeze(3);
      }
      tower = convolve(name + ".second", inner, mode).add_(tower).relu_();
    }
    const at::Tensor pooled = apply_linear(tensors_, "value_hidden", tower.mean({2, 3})).relu_();
    Outputs outputs{square_head("policy", tower), apply_linear(tensors_, "value", pooled).tanh().view(-1)};
    if (mode != Mode::kInference) outputs.ownership = square_head("ownership", tower);
    return outputs;
  }

 private:
  // A 3x3 convolution and its batch norm, unless that has been folded in.
  [[nodiscard]] at::Tensor convolve(const std::string& layer, const at::Tensor& input, Mode mode) const {
    const auto part = [&](const char* suffix) { return tensors_.at(layer + suffix); };
    if (tensors_.count(layer + ".bias") > 0) return at::conv2d(input, part(".weight"), part(".bias"), 1, 1);
    const bool running = mode != Mode::kTraining;
    return at::batch_norm(at::conv2d(input, part(".weight"), {}, 1, 1), part(".norm.weight"),
                          part(".norm.bias"), running ? part(".norm.mean") : at::Tensor(),
                          running ? part(".norm.variance") : at::Tensor(), mode != Mode::kInference, 0.1,
                          kNormEpsilon, true);
  }

  // A 1x1 convolution to one channel, written as the matrix product that it is: [batch, squares].
  [[nodiscard]] at::Tensor square_head(const std::string& head, const at::Tensor& tower) const {
    return at::linear(tower.permute({0, 2, 3, 1}), tensors_.at(head + ".weight").flatten(1),
                      tensors_.at(head + ".bias"))
        .flatten(1);
  }

  int size_;
  int blocks_;
  TorchTensors tensors_;
};

}  // namespace

std::unique_ptr<Network> make_resnet(const Game& game, const ModelOptions& options, TorchTensors tensors) {
  return std::make_unique<Resnet>(game, options.blocks, std::move(tensors));
}

}  // namespace outflank
