#include "model/torch/loss.h"

namespace outflank {

Targets make_targets(const Examples& examples, const Encoding& encoding, Batch& batch) {
  constexpr float kIllegal = -60;  // far enough to vanish, and near enough that exp() stays on its fast path
  const std::int64_t rows = std::visit([](const auto& list) { return std::ssize(list); }, examples);
  Targets targets{at::zeros({rows, encoding.policy_size}), at::full({rows, encoding.policy_size}, kIllegal),
                  at::empty({rows, encoding.values}),
                  at::zeros({rows, encoding.values * encoding.size * encoding.size})};
  write_targets(encoding, examples, batch,
                {targets.policy.data_ptr<float>(), targets.mask.data_ptr<float>(),
                 targets.value.data_ptr<float>(), targets.ownership.data_ptr<float>()});
  return targets;
}

Loss compute_loss(const Outputs& outputs, const Targets& targets, const LearnerOptions& options) {
  const double share = 1.0 / options.batch_size;
  const auto seats = static_cast<double>(targets.value.size(1));
  const at::Tensor policy =
      at::dot(targets.policy.view(-1), (outputs.logits + targets.mask).log_softmax(1).view(-1)) * -share;
  const at::Tensor value = at::mse_loss(outputs.value, targets.value, at::Reduction::Sum) * (share / seats);
  const at::Tensor ownership = at::mse_loss(outputs.ownership, targets.ownership, at::Reduction::Sum) *
                               (share * seats / static_cast<double>(targets.ownership.size(1)));
  return {policy.add(value, options.value_weight).add(ownership, options.ownership_weight),
          {policy.item<double>(), value.item<double>(), ownership.item<double>()}};
}

}  // namespace outflank
