#pragma once

// The update rules for dense tensors. Their state lives in tensors that the caller keeps, so that it can be
// saved.

#include <ATen/ATen.h>

namespace outflank {

// Loshchilov and Hutter's AdamW. `step` counts from 0.
void adamw_step(const at::Tensor& weight, const at::Tensor& gradient, const at::Tensor& momentum,
                const at::Tensor& second_moment, long step, float rate, float decay);

// Keller Jordan's Muon: momentum, with its singular values pulled to about 1, so that no direction of a layer
// is starved by a few large ones. The step is scaled to about the size of AdamW's, so one rate serves both.
void muon_step(const at::Tensor& weight, const at::Tensor& gradient, const at::Tensor& momentum, float rate,
               float decay);

}  // namespace outflank
