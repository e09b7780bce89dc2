#pragma once

#include "model/weights.h"

namespace outflank::model {

// A resnet's tensors for inference: each batch norm is folded into the convolution before it, which gains a
// bias.
TensorFile fold_norms(const Weights& weights);

}  // namespace outflank::model
