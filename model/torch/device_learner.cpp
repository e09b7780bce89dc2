// Learning on a GPU. The float32 weights and the optimiser's state live there, and a resnet's passes run in
// bfloat16, which has float32's range and so needs no loss scaling. A step is two recorded graphs, the
// gradient and the update. Between them the ranks add their gradients up, and the losses are checked.

#include <torch/csrc/autograd/autograd.h>

#include "model/torch/device_embeddings.h"
#include "model/torch/device_input.h"
#include "model/torch/learner_backend.h"
#include "model/torch/loss.h"
#include "model/torch/optimizer.h"

namespace outflank::model {
namespace {

class DeviceLearner final : public Learner::Backend {
 public:
  DeviceLearner(Weights& weights, TensorFile& state, LearnerOptions options, const Device& device,
                Ranks& ranks)
      : network_(describe_network(weights.game, weights.options)),
        encoding_(weights.game),
        scale_(weights.options.scale(weights.game)),
        options_(std::move(options)),
        ranks_(ranks),
        rows_(part_size(options_.batch_size, ranks.rank(), ranks.count())),
        examples_(no_examples(weights.game)),
        batch_(encoding_),
        stream_(Stream::create(device, "lower learner.batch_size")) {
    stream_->run([&] {
      tensors_ = mirror(weights.file);
      const TorchTensors moments = mirror(state);
      optimizer_.emplace(weights, tensors_, moments, options_);
      if (network_.features()) {
        embeddings_.emplace(network_, tensors_, moments, options_, rows_, *stream_);
      } else {
        input_.emplace(encoding_, rows_, *stream_, stream_->reduced(at::kBFloat16));
      }
      host_targets_ = empty_targets(encoding_, rows_, stream_->on_host(at::kFloat));
      targets_ = empty_targets(encoding_, rows_, stream_->on_device(at::kFloat));
      host_rates_ = at::empty({Optimizer::kRates}, stream_->on_host(at::kFloat));
      rates_ = at::empty({Optimizer::kRates}, stream_->on_device(at::kFloat));
      host_sums_ = at::empty({optimizer_->size() + Loss::kTerms}, stream_->on_host(at::kFloat));
      sums_ = at::empty(host_sums_.sizes(), stream_->on_device(at::kFloat));
    });
  }

  Losses step(const Learner::Sampler& sampler, long step, float rate_factor) override {
    prepare_thread_for_torch();
    sampler(ranks_.rank(), rows_, examples_);
    fill_targets(host_targets_, examples_, encoding_, batch_);
    host_rates_.copy_(optimizer_->rates(step, rate_factor));
    stream_->run([&] {
      if (input_) input_->send(batch_);
      if (embeddings_) embeddings_->send(batch_, rate_factor);
      send(rates_, host_rates_);
      send(targets_.policy, host_targets_.policy);
      send(targets_.mask, host_targets_.mask);
      send(targets_.value, host_targets_.value);
      send(targets_.ownership, host_targets_.ownership);
      send(targets_.weights, host_targets_.weights);
    });
    stream_->repeat(kGradient, [&] { differentiate(); });
    const Losses losses = sum_over_ranks();
    stream_->repeat(kUpdate, [&] {
      for (int index = 0; index < optimizer_->count(); ++index) optimizer_->update(index, sums_, rates_);
    });
    if (embeddings_) stream_->run([&] { embeddings_->update(step, ranks_); });
    return losses;
  }

  void copy_back() override {
    stream_->wait();
    stream_->run([&] {
      for (const auto& [host, there] : mirrors_) host.copy_(there.detach());
    });
  }

 private:
  enum Graph { kGradient, kUpdate };

  static void send(const at::Tensor& to, const at::Tensor& from) { to.copy_(from, /*non_blocking=*/true); }

  TorchTensors mirror(const TensorFile& file) {
    TorchTensors copies;
    for (const auto& [name, host] : views_of(file)) {
      copies[name] = at::empty(host.sizes(), stream_->on_device(at::kFloat)).copy_(host);
      mirrors_.emplace_back(host, copies[name]);
    }
    return copies;
  }

  void differentiate() {
    const Outputs reduced =
        embeddings_ ? TorchNetwork(network_, tensors_).forward(embeddings_->rows(), Mode::kTraining)
                    : TorchNetwork(network_, for_device(network_, tensors_, stream_->reduced(at::kBFloat16)))
                          .forward(input_.value().expand(), Mode::kTrainingAndTracking);
    const Loss loss = compute_loss(
        {reduced.logits.to(at::kFloat), reduced.value.to(at::kFloat), reduced.ownership.to(at::kFloat)},
        targets_, options_, scale_);
    std::vector<at::Tensor> leaves = optimizer_->trained();
    if (embeddings_) leaves.push_back(reduced.embedded);
    std::vector<at::Tensor> gradients = torch::autograd::grad({loss.total}, leaves);
    if (embeddings_) {
      embeddings_->set_gradient(gradients.back());
      gradients.pop_back();
    }
    sums_.copy_(flatten_step(gradients, loss));
  }

  // A process on its own fetches only the losses.
  Losses sum_over_ranks() {
    const std::int64_t first = ranks_.count() > 1 ? 0 : optimizer_->size();
    stream_->run([&] { send(host_sums_.slice(0, first), sums_.slice(0, first)); });
    stream_->wait();
    if (ranks_.count() > 1) {
      ranks_.all_reduce({host_sums_.data_ptr<float>(), static_cast<std::size_t>(host_sums_.numel())});
      stream_->run([&] { send(sums_, host_sums_); });
    }
    return finite_losses(host_sums_);
  }

  Network network_;
  Encoding encoding_;
  ValueScale scale_;
  LearnerOptions options_;
  Ranks& ranks_;
  int rows_;
  Examples examples_;
  Batch batch_;

  TorchTensors tensors_;
  std::vector<std::pair<at::Tensor, at::Tensor>> mirrors_;  // on the host, and on the device
  std::optional<Optimizer> optimizer_;
  std::optional<DeviceInput> input_;            // for a resnet
  std::optional<DeviceEmbeddings> embeddings_;  // for a pattern network
  Targets host_targets_, targets_;
  at::Tensor host_rates_, rates_;
  at::Tensor host_sums_, sums_;     // see flatten_step()
  std::unique_ptr<Stream> stream_;  // last, so that its work is over before the tensors go
};

}  // namespace

std::unique_ptr<Learner::Backend> make_device_learner(Weights& weights, TensorFile& state,
                                                      const LearnerOptions& options, const Device& device,
                                                      Ranks& ranks) {
  return std::make_unique<DeviceLearner>(weights, state, options, device, ranks);
}

}  // namespace outflank::model
