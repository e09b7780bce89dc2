#include "model/learner.h"

#include <torch/csrc/autograd/autograd.h>

#include <cmath>

#include "common/error.h"
#include "model/embedding_kernels.h"
#include "model/patterns.h"
#include "model/torch/loss.h"
#include "model/torch/optimizer.h"

namespace outflank {

class Learner::Torch {
 public:
  Torch(Weights& weights, TensorFile& state, LearnerOptions options, ThreadPool& pool)
      : weights_(weights),
        encoding_(weights.game),
        state_(state),
        fresh_(state.tensors.empty()),
        options_(std::move(options)),
        pool_(pool) {
    prepare_thread_for_torch();
    const TorchTensors tensors = views_of(weights.file);
    for (const Parameter& parameter : list_parameters(weights.game, weights.options)) add(parameter, tensors);
    // The slowest updates go first, so that the threads end together.
    std::ranges::stable_sort(dense_, std::ranges::greater(),
                             [](const Dense& dense) { return dense.weight.numel(); });
    for (const Dense& dense : dense_) trained_.push_back(dense.weight);

    constexpr int kSmallestPart = 8;
    const int parts = std::clamp(options_.batch_size / kSmallestPart, 1, pool.size());
    for (int part = 0; part < parts; ++part) {
      parts_.push_back({make_network(weights.game, weights.options, tensors), no_examples(weights.game),
                        Batch(weights.game)});
    }
  }

  Losses step(const Sampler& sampler, long step, float rate_factor) {
    pool_.run(std::ssize(parts_), [&](int part, int /*thread*/) { differentiate(sampler, part); });
    Losses losses;
    for (const Part& part : parts_) losses += part.losses;
    if (!std::isfinite(losses.policy + losses.value + losses.ownership)) {
      throw std::runtime_error("the loss is no longer finite; try a lower learner.rate");
    }
    const int dense_count = static_cast<int>(dense_.size());
    pool_.run(dense_count + static_cast<int>(sparse_.size()), [&](int task, int /*thread*/) {
      if (task < dense_count) {
        update_dense(task, step, rate_factor * options_.rate);
      } else {
        update_pattern(task - dense_count, rate_factor * options_.embedding_rate);
      }
    });
    return losses;
  }

 private:
  struct Dense {
    at::Tensor weight;
    at::Tensor momentum;
    at::Tensor second_moment;
    bool hidden;
  };

  // One thread's share of a batch.
  struct Part {
    std::unique_ptr<Network> network;
    Examples examples;
    Batch batch;
    at::Tensor input;
    std::vector<at::Tensor> gradients;  // for each dense tensor, then for the sums of embeddings
    Losses losses;
  };

  Tensor& state(const std::string& name, const std::vector<std::int64_t>& shape) {
    if (fresh_) state_.tensors[name] = Tensor::zeros(shape);
    const auto found = state_.tensors.find(name);
    if (found == state_.tensors.end() || found->second.shape != shape ||
        found->second.type != Tensor::Type::kFloat) {
      throw InputError("the optimiser's state does not fit the network at " + name);
    }
    return found->second;
  }

  void add(const Parameter& parameter, const TorchTensors& tensors) {
    if (parameter.kind == Parameter::Kind::kEmbedding) {
      row_moments_ = state("embedding.second_moment", {parameter.shape[0]}).as();
      const PatternSet set(weights_.game);
      for (const PatternSet::Pattern& pattern : set.patterns()) {
        sparse_.emplace_back(pattern.first_row, pattern.rows, weights_.options.embedding);
      }
    } else if (parameter.kind != Parameter::Kind::kStatistic) {
      dense_.push_back({tensors.at(parameter.name).set_requires_grad(true),
                        view_of(state(parameter.name + ".momentum", parameter.shape)),
                        view_of(state(parameter.name + ".second_moment", parameter.shape)),
                        parameter.kind == Parameter::Kind::kHidden});
    }
  }

  void differentiate(const Sampler& sampler, int number) {
    prepare_thread_for_torch();
    Part& part = parts_[number];
    sampler(number, static_cast<int>((options_.batch_size + number) / parts_.size()), part.examples);
    const Targets targets = make_targets(part.examples, encoding_, part.batch);
    part.input = part.network->encode(part.batch);
    const Outputs outputs =
        part.network->forward(part.input, number == 0 ? Mode::kTrainingAndTracking : Mode::kTraining);
    const Loss loss = compute_loss(outputs, targets, options_);

    std::vector<at::Tensor> leaves = trained_;
    if (outputs.embedded.defined()) leaves.push_back(outputs.embedded);
    part.gradients = torch::autograd::grad({loss.total}, leaves);
    part.losses = loss.terms;
  }

  void update_dense(int index, long step, float rate) {
    prepare_thread_for_torch();
    const at::NoGradGuard no_grad;
    at::Tensor gradient = parts_[0].gradients[index];
    for (std::size_t part = 1; part < parts_.size(); ++part)
      gradient = gradient + parts_[part].gradients[index];
    const auto& [weight, momentum, second_moment, hidden] = dense_[index];
    if (hidden && options_.optimizer == "muon") {
      muon_step(weight, gradient, momentum, rate, options_.weight_decay);
    } else {
      adamw_step(weight, gradient, momentum, second_moment, step, rate, hidden ? options_.weight_decay : 0);
    }
  }

  // An embedding's gradient is that of the sum it went into.
  void update_pattern(int pattern, float rate) {
    for (const Part& part : parts_) {
      const at::Tensor sums = part.gradients.back().contiguous();
      sparse_[pattern].add(part.input.data_ptr<std::int32_t>() + pattern, static_cast<int>(sparse_.size()),
                           sums.data_ptr<float>(), part.batch.size() * kSymmetries);
    }
    sparse_[pattern].apply(weights_.file.tensors.at("embedding").as(), row_moments_, rate);
  }

  Weights& weights_;
  Encoding encoding_;
  TensorFile& state_;
  bool fresh_;
  LearnerOptions options_;
  ThreadPool& pool_;
  std::vector<Dense> dense_;
  std::vector<at::Tensor> trained_;     // their weights
  std::vector<SparseGradient> sparse_;  // for each pattern
  std::span<float> row_moments_;
  std::vector<Part> parts_;
};

Learner::Learner(Weights& weights, TensorFile& state, const LearnerOptions& options, ThreadPool& pool)
    : torch_(std::make_unique<Torch>(weights, state, options, pool)) {}

Learner::~Learner() = default;

Losses Learner::step(const Sampler& sampler, long step, float rate_factor) {
  return torch_->step(sampler, step, rate_factor);
}

}  // namespace outflank
