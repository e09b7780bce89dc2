// The optimisers and the loss, against what PyTorch's own give. reference.py has the same inputs.

#include <nlohmann/json.hpp>

#include "common/files.h"
#include "model/torch/loss.h"
#include "model/torch/optimizer.h"
#include "tests/model/support.h"

namespace outflank::model {
namespace {

nlohmann::json from_pytorch(const std::string& key) {
  return nlohmann::json::parse(read_file(OUTFLANK_SOURCE_DIR "/tests/model/torch/reference.json")).at(key);
}

// Numbers from -1 to 1 with no pattern that matters.
at::Tensor wave(at::IntArrayRef shape, int salt) {
  const at::Tensor index = at::arange(c10::multiply_integers(shape), at::kLong);
  return ((index * index + salt * index + salt) % 1009 + 0.5).sin().view(shape);
}

void expect_samples(const at::Tensor& tensor, const nlohmann::json& wanted) {
  const at::Tensor got = tensor.detach()
                             .flatten()
                             .slice(0, 0, tensor.numel(), std::max<std::int64_t>(1, tensor.numel() / 7 - 1))
                             .contiguous();
  expect_close(std::vector(got.data_ptr<float>(), got.data_ptr<float>() + got.numel()),
               wanted.get<std::vector<float>>(), 4e-6, 2e-6);
}

// The tower is wide enough for Muon to take its matrices in bands, both the wide and the tall.
TEST(Optimizer, ThreeStepsOfMuonAndOfAdamWArePyTorchs) {
  prepare_thread_for_torch();
  const Weights weights =
      Weights::initial(Game::othello(4), {.type = "resnet", .blocks = 1, .channels = 136}, Random());
  for (const std::string kind : {"muon", "adamw"}) {
    TorchTensors tensors;
    TorchTensors state;
    for (const auto& [name, tensor] : weights.file.tensors) {
      tensors[name] = wave(tensor.shape, 0);
      for (const char* const moment : {".momentum", ".second_moment"})
        state[name + moment] = at::zeros(tensor.shape);
    }
    const Optimizer optimizer(weights, tensors, state,
                              {.optimizer = kind, .rate = 0.01F, .weight_decay = 0.5F});
    for (int step = 0; step < 3; ++step) {
      std::vector<at::Tensor> gradients;
      for (const at::Tensor& trained : optimizer.trained())
        gradients.push_back(wave({trained.numel()}, step + 1));
      const at::Tensor joined = at::cat(gradients);
      for (int index = 0; index < optimizer.count(); ++index)
        optimizer.update(index, joined, optimizer.rates(step, 1.0F / static_cast<float>(1 << step)));
    }
    const nlohmann::json wanted = from_pytorch(kind);
    for (const auto& [name, samples] : wanted.items()) {
      SCOPED_TRACE(::testing::Message() << kind << " " << name);
      expect_samples(tensors.at(name), samples);
    }
  }
}

TEST(Loss, ItsTermsAndGradientArePyTorchs) {
  for (const int seats : {1, 3}) {
    SCOPED_TRACE(seats);
    const at::Tensor logits = (3 * wave({4, 25}, 1)).requires_grad_();
    const at::Tensor legal = wave({4, 25}, 2) > 0;
    const at::Tensor target = wave({4, 25}, 3).abs() * legal;
    const Loss loss = compute_loss(
        {logits, wave({4, seats}, 4), wave({4, 25 * seats}, 6)},
        {target / target.sum(1, true), legal.logical_not() * -60.0, wave({4, seats}, 5),
         wave({4, 25 * seats}, 7), at::ones({4, TargetArrays::kWeights})},
        {.batch_size = 8, .value_weight = 3, .close_focus = 0, .ownership_weight = 0.5F}, {.linear = false});
    loss.total.backward();
    const nlohmann::json wanted = from_pytorch("loss_" + std::to_string(seats));
    expect_samples(loss.terms, wanted.at("terms"));
    expect_samples(loss.total, wanted.at("total"));
    expect_samples(logits.grad(), wanted.at("gradient"));
  }
}

}  // namespace
}  // namespace outflank::model
