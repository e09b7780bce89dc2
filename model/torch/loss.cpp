#include "model/torch/loss.h"

namespace outflank {
namespace {

template <class Bits>
Targets targets_for(const std::vector<Example<Bits>>& examples, int size, Batch& batch) {
  constexpr float kIllegal = -60;  // far enough to vanish, and near enough that exp() stays on its fast path
  const std::int64_t rows = std::ssize(examples);
  const int squares = size * size;
  Targets targets{at::zeros({rows, squares}), at::full({rows, squares}, kIllegal), at::empty({rows}),
                  at::zeros({rows, squares})};
  float* policy = targets.policy.data_ptr<float>();
  float* mask = targets.mask.data_ptr<float>();
  float* value = targets.value.data_ptr<float>();
  float* ownership = targets.ownership.data_ptr<float>();

  batch.clear();
  for (const Example<Bits>& example : examples) {
    batch.add(example.planes);
    for_each_square(example.planes.legal, size, [&](int square, int bit) {
      policy[square] = example.probability(bit);
      mask[square] = 0;
    });
    for_each_square(example.final_discs.mover, size, [&](int square, int /*bit*/) { ownership[square] = 1; });
    for_each_square(example.final_discs.opponent, size,
                    [&](int square, int /*bit*/) { ownership[square] = -1; });
    *value++ = example.value;
    policy += squares;
    mask += squares;
    ownership += squares;
  }
  return targets;
}

}  // namespace

Targets make_targets(const Examples& examples, int size, Batch& batch) {
  return std::visit([&](const auto& list) { return targets_for(list, size, batch); }, examples);
}

Loss compute_loss(const Outputs& outputs, const Targets& targets, const LearnerOptions& options) {
  const double share = 1.0 / options.batch_size;
  const at::Tensor policy =
      at::dot(targets.policy.view(-1), (outputs.logits + targets.mask).log_softmax(1).view(-1)) * -share;
  const at::Tensor value = at::mse_loss(outputs.value, targets.value, at::Reduction::Sum) * share;
  const at::Tensor ownership = at::mse_loss(outputs.ownership, targets.ownership, at::Reduction::Sum) *
                               (share / static_cast<double>(targets.ownership.size(1)));
  return {policy.add(value, options.value_weight).add(ownership, options.ownership_weight),
          {policy.item<double>(), value.item<double>(), ownership.item<double>()}};
}

}  // namespace outflank
