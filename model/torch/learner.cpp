#include "model/torch/learner.h"

#include "common/error.h"
#include "model/architecture.h"
#include "model/pattern/learning/factoriser.h"
#include "model/torch/learner_backend.h"

namespace outflank::model {
namespace {

// Fills an empty state with zeros, and checks any other. A run may take up factors at any time.
void prepare_state(const Weights& weights, const LearnerOptions& options, TensorFile& state) {
  const bool fresh = state.tensors.empty();
  const auto prepare = [&](const std::string& name, const std::vector<std::int64_t>& shape,
                           bool may_be_new = false) {
    if ((fresh || may_be_new) && !state.tensors.contains(name)) state.tensors[name] = Tensor::zeros(shape);
    const auto found = state.tensors.find(name);
    if (found == state.tensors.end() || found->second.shape != shape ||
        found->second.type != Tensor::Type::kFloat)
      throw InputError("the optimiser's state does not fit the network at " + name);
  };
  const Network network = describe_network(weights.game, weights.options);
  for (const Parameter& parameter : network.parameters()) {
    if (parameter.kind == Parameter::Kind::kEmbedding) {
      prepare(parameter.name + ".second_moment", {parameter.shape[0]});
      if (options.factor_rate == 0) continue;
      const int rows = Factoriser::count_rows(network.features()->fields);
      prepare(parameter.name + ".factor_gradient", {rows, parameter.shape[1]}, true);
      prepare(parameter.name + ".factor_second_moment", {rows}, true);
    } else if (parameter.kind != Parameter::Kind::kStatistic) {
      prepare(parameter.name + ".momentum", parameter.shape);
      prepare(parameter.name + ".second_moment", parameter.shape);
    }
  }
}

}  // namespace

Learner::Learner(Weights& weights, TensorFile& state, const LearnerOptions& options, ThreadPool& pool,
                 Ranks& ranks, const Device& device)
    : weights_(weights), ranks_(ranks) {
  prepare_state(weights, options, state);
  backend_ = device.is_cpu() ? make_cpu_learner(weights, state, options, pool, ranks)
                             : make_device_learner(weights, state, options, device, ranks);
}

Learner::~Learner() = default;

Losses Learner::step(const Sampler& sampler, long step, float rate_factor) {
  return backend_->step(sampler, step, rate_factor);
}

void Learner::fetch_weights() {
  backend_->copy_back();
  // Each rank has tracked batch norm's statistics on its own share of the batches. All take the leader's.
  const Network network = describe_network(weights_.game, weights_.options);
  for (const Parameter& parameter : network.parameters()) {
    if (parameter.kind == Parameter::Kind::kStatistic)
      ranks_.broadcast_bytes(weights_.file.tensors.at(parameter.name).bytes);
  }
}

}  // namespace outflank::model
