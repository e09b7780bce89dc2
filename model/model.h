#pragma once

#include <functional>
#include <memory>

#include "mcts/evaluator.h"
#include "model/weights.h"

namespace outflank {

// The weights must not change while the model or its evaluators are in use.
Model make_model(const std::shared_ptr<const Weights>& weights);

// LibTorch in float32, on the calling thread alone, with any batch norm folded into its convolution.
std::unique_ptr<Evaluator> make_torch_evaluator(std::shared_ptr<const Weights> weights);

// The yardstick for benchmarks: a function that runs the network just as it is defined, from the batch's
// input tensor, which is prepared once here, to the policy's logits and the value.
std::function<void()> make_plain_forward(std::shared_ptr<const Weights> weights, const Batch& batch);

}  // namespace outflank
