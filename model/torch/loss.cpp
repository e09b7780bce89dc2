#include "model/torch/loss.h"

#include <cmath>

namespace outflank::model {

Targets empty_targets(const Encoding& encoding, int rows, const at::TensorOptions& options) {
  const auto table = [&](int columns) { return at::empty({rows, columns}, options); };
  return {table(encoding.policy_size), table(encoding.policy_size), table(encoding.values),
          table(encoding.values * encoding.size * encoding.size), table(TargetArrays::kWeights)};
}

void fill_targets(const Targets& targets, const Examples& examples, const Encoding& encoding, Batch& batch) {
  targets.policy.zero_();
  targets.mask.fill_(kIllegalLogit);
  write_targets(
      encoding, examples, batch,
      {targets.policy.data_ptr<float>(), targets.mask.data_ptr<float>(), targets.value.data_ptr<float>(),
       targets.ownership.data_ptr<float>(), targets.weights.data_ptr<float>()});
}

Loss compute_loss(const Outputs& outputs, const Targets& targets, const LearnerOptions& options,
                  const ValueScale& scale) {
  // The focus follows the estimate. One that followed the target would bias the estimate toward zero.
  const at::Tensor lead = outputs.value.detach().narrow(1, 0, 1) / scale.steepness();
  const at::Tensor weights = targets.weights / (1 + options.close_focus * lead.square());
  const auto weight = [&](int column) { return weights.narrow(1, column, 1); };
  const double share = 1.0 / options.batch_size;
  const auto seats = static_cast<double>(targets.value.size(1));

  const at::Tensor log_policy = (outputs.logits + targets.mask).log_softmax(1);
  const at::Tensor policy = (weight(TargetArrays::kPolicy) * targets.policy * log_policy).sum() * -share;

  const at::Tensor error = (outputs.value - targets.value) / scale.steepness();
  const at::Tensor side =
      at::where(error < 0, weight(TargetArrays::kValueTooLow), weight(TargetArrays::kValueTooHigh));
  const at::Tensor value = (side * error.square()).sum() * (share / seats);

  const at::Tensor ownership =
      (weight(TargetArrays::kOwnership) * (outputs.ownership - targets.ownership).square()).sum() *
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
