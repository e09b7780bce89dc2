#include "model/torch/loss.h"

#include <cmath>

namespace outflank::model {

Targets empty_targets(const Encoding& encoding, int rows, const at::TensorOptions& options) {
  const auto table = [&](int columns) { return at::empty({rows, columns}, options); };
  return {table(encoding.policy_size), table(encoding.policy_size), table(encoding.values),
          table(encoding.values * encoding.size * encoding.size)};
}

void fill_targets(const Targets& targets, const Examples& examples, const Encoding& encoding, Batch& batch) {
  constexpr float kIllegal = -60;  // far enough to vanish, and near enough that exp() stays on its fast path
  targets.policy.zero_();
  targets.mask.fill_(kIllegal);
  targets.ownership.zero_();
  write_targets(encoding, examples, batch,
                {targets.policy.data_ptr<float>(), targets.mask.data_ptr<float>(),
                 targets.value.data_ptr<float>(), targets.ownership.data_ptr<float>()});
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
          at::stack({policy.detach(), value.detach(), ownership.detach()})};
}

at::Tensor flatten_step(std::vector<at::Tensor> gradients, const Loss& loss) {
  for (at::Tensor& gradient : gradients) gradient = gradient.reshape(-1);
  gradients.push_back(loss.terms);
  return at::cat(gradients);
}

Losses finite_losses(const at::Tensor& sums) {
  const float* const terms = sums.data_ptr<float>() + sums.numel() - Loss::kTerms;
  if (!std::isfinite(terms[0] + terms[1] + terms[2]))
    throw std::runtime_error("the loss is no longer finite; try a lower learner.rate");
  return {terms[0], terms[1], terms[2]};
}

}  // namespace outflank::model
