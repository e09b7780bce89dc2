#include "model/torch/device_embeddings.h"

#include "model/pattern/learning/factoriser.h"
#include "model/pattern/patterns.h"

namespace outflank::model {
namespace {

// rmsprop_step() for every row, times its gradient. A row without one keeps its moment.
at::Tensor rmsprop_changes(const at::Tensor& gradient, const at::Tensor& moments, float rate, float decay) {
  const at::Tensor square = gradient.square().mean(1);
  const at::Tensor moved = at::where(moments == 0, square, square.lerp(moments, decay));
  moments.copy_(at::where(square > 0, moved, moments));
  return gradient * (-rate / (moments.sqrt() + 1e-12)).unsqueeze(1);
}

}  // namespace

DeviceEmbeddings::DeviceEmbeddings(const Network& network, const TorchTensors& tensors,
                                   const TorchTensors& state, LearnerOptions options, int rows,
                                   const Stream& stream)
    : options_(std::move(options)) {
  const SparseFeatures& features = network.features().value();
  const std::string& name = network.parameters().front().name;
  encoder_ = features.make_encoder();
  host_rows_ = at::zeros({rows, features.bags, std::ssize(features.fields)}, stream.on_host(at::kInt));
  rows_ = at::zeros(host_rows_.sizes(), stream.on_device(at::kInt));
  table_ = tensors.at(name);
  gradient_ = at::zeros_like(table_);
  moments_ = state.at(name + ".second_moment");
  if (options_.factor_rate == 0) return;

  factor_gradient_ = state.at(name + ".factor_gradient");
  factor_moments_ = state.at(name + ".factor_second_moment");
  std::vector<std::pair<std::vector<std::int64_t>, std::vector<std::int64_t>>> lists;
  for (int first = 0; const SparseFeatures::Field& field : features.fields) {
    const std::size_t count = field.factors.size();
    lists.resize(std::max(lists.size(), count));
    for (std::size_t index = 0; const int row : Factoriser::factor_rows(field)) {
      lists[index % count].first.push_back(field.first_row + static_cast<int>(index / count));
      lists[index++ % count].second.push_back(first + row);
    }
    first += Factoriser::count_rows({&field, 1});
  }
  for (const auto& [table_rows, own_rows] : lists) {
    factors_.push_back({at::tensor(table_rows).to(stream.on_device(at::kLong)),
                        at::tensor(own_rows).to(stream.on_device(at::kLong))});
  }
}

void DeviceEmbeddings::send(const Batch& batch, float rate_factor) {
  rate_factor_ = rate_factor;
  encoder_(batch, {host_rows_.data_ptr<std::int32_t>(), static_cast<std::size_t>(host_rows_.numel())});
  rows_.copy_(host_rows_, /*non_blocking=*/true);
}

void DeviceEmbeddings::set_gradient(const at::Tensor& of_sums) const {
  gradient_.zero_();
  for (const at::Tensor& field : rows_.flatten(0, 1).unbind(1))
    gradient_.index_add_(0, field, of_sums.reshape({field.size(0), -1}));
}

void DeviceEmbeddings::update(long step, Ranks& ranks) const {
  if (ranks.count() > 1) {
    const at::Tensor own = gradient_.cpu();
    ranks.all_reduce({own.data_ptr<float>(), static_cast<std::size_t>(own.numel())});
    gradient_.copy_(own);
  }
  for (const auto& [table_rows, own_rows] : factors_)
    factor_gradient_.index_add_(0, own_rows, gradient_.index_select(0, table_rows));
  if (!factors_.empty() && (step + 1) % Factoriser::kStepsPerUpdate == 0) {
    const at::Tensor changes = rmsprop_changes(factor_gradient_, factor_moments_,
                                               rate_factor_ * options_.factor_rate, Factoriser::kMomentDecay);
    for (const auto& [table_rows, own_rows] : factors_)
      table_.index_add_(0, table_rows, changes.index_select(0, own_rows));
    table_.clamp_(-kLargestEmbedding, kLargestEmbedding);
    factor_gradient_.zero_();
  }
  table_.add_(rmsprop_changes(gradient_, moments_, rate_factor_ * options_.embedding_rate, kRowMomentDecay));
  table_.clamp_(-kLargestEmbedding, kLargestEmbedding);
  if (const float kept = options_.embedding_kept(step, rate_factor_); kept < 1) table_.mul_(kept);
}

}  // namespace outflank::model
