// AlphaZero's residual tower, with global pooling: the mean of each channel over the board biases the
// channels of every second block, and feeds the value head.

#include "model/torch/network.h"

namespace outflank::model {
namespace {

class Resnet final : public Network {
 public:
  Resnet(const Game& game, int blocks, TorchTensors tensors)
      : encoding_(game), blocks_(blocks), tensors_(std::move(tensors)) {}

  // [batch, planes + 1, size, size]: the game's planes, and ones, which tell an empty square from the
  // padding. Channels lie last in memory, where convolutions are fastest.
  at::Tensor encode(const Batch& batch) override {
    const int size = encoding_.size;
    const int channels = static_cast<int>(encoding_.planes.size()) + 1;
    const at::Tensor input = at::zeros({batch.size(), size, size, channels});
    input.select(3, channels - 1).fill_(1);
    float* const out = input.data_ptr<float>();
    for (int row = 0; row < batch.size(); ++row)
      write_planes(encoding_, batch.words(row), out + row * size * size * channels, 1, channels);
    return input.permute({0, 3, 1, 2});
  }

  [[nodiscard]] Outputs forward(const at::Tensor& input, Mode mode) const override {
    at::Tensor tower = activate("stem", input, {}, mode);
    for (int block = 0; block < blocks_; ++block) {
      const std::string name = "block" + std::to_string(block);
      at::Tensor inner = activate(name + ".first", tower, {}, mode);
      if (block_pools(block)) {
        inner = inner + apply_linear(tensors_, name + ".pool", inner.mean({2, 3})).unsqueeze(2).unsqueeze(3);
      }
      tower = activate(name + ".second", inner, tower, mode);
    }
    const at::Tensor pooled = apply_linear(tensors_, "value_hidden", tower.mean({2, 3})).relu_();
    Outputs outputs{square_head("policy", tower), apply_linear(tensors_, "value", pooled).tanh()};
    if (encoding_.choices > 0) {  // they are read from the squares that they are about
      const at::Tensor asked = (tower * input.narrow(1, Encoding::kAskedPlane, 1)).sum({2, 3});
      outputs.logits = at::cat({outputs.logits, apply_linear(tensors_, "choice", asked)}, 1);
    }
    if (mode != Mode::kInference) outputs.ownership = square_head("ownership", tower);
    return outputs;
  }

 private:
  // ReLU(convolution + skip), where `skip` may be undefined. Once batch norm is folded in, cuDNN does it in
  // one pass.
  [[nodiscard]] at::Tensor activate(const std::string& layer, const at::Tensor& input, const at::Tensor& skip,
                                    Mode mode) const {
    if (input.is_cuda() && mode == Mode::kInference) {
      const at::Tensor weight = tensors_.at(layer + ".weight");
      const at::Tensor bias = tensors_.at(layer + ".bias");
      const std::array<std::int64_t, 2> ones = {1, 1};  // stride, padding and dilation
      return skip.defined()
                 ? at::cudnn_convolution_add_relu(input, weight, skip, 1.0, bias, ones, ones, ones, 1)
                 : at::cudnn_convolution_relu(input, weight, bias, ones, ones, ones, 1);
    }
    const at::Tensor sums = convolve(layer, input, mode);
    return (skip.defined() ? sums.add_(skip) : sums).relu_();
  }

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

  // A 1x1 convolution, written as the matrix product that it is: [batch, channels * squares].
  [[nodiscard]] at::Tensor square_head(const std::string& head, const at::Tensor& tower) const {
    return at::linear(tower.permute({0, 2, 3, 1}), tensors_.at(head + ".weight").flatten(1),
                      tensors_.at(head + ".bias"))
        .permute({0, 3, 1, 2})
        .flatten(1);
  }

  Encoding encoding_;
  int blocks_;
  TorchTensors tensors_;
};

}  // namespace

std::unique_ptr<Network> make_resnet(const Game& game, const ModelOptions& options, TorchTensors tensors) {
  return std::make_unique<Resnet>(game, options.blocks, std::move(tensors));
}

}  // namespace outflank::model
