#pragma once

#include "model/weights.h"

namespace outflank::model {

// Every layer's `weight` and `bias` for inference, with each batch norm folded into the convolution before
// it. An embedding table, which is large and needs no change, is left out.
TensorFile fold_norms(const Weights& weights);

}  // namespace outflank::model
