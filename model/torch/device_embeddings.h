#pragma once

#include "common/ranks.h"
#include "model/torch/network.h"
#include "model/torch/stream.h"

namespace outflank::model {

// The embedding table's part in learning on a GPU. It takes the steps that SparseGradient and Factoriser take
// on the CPU, but over the whole table at once, which costs a GPU little. It is made and used inside its
// stream's work.
class DeviceEmbeddings {
 public:
  // `tensors` and `state` are the weights and the optimiser's state, on the device.
  DeviceEmbeddings(const Network& network, const TorchTensors& tensors, const TorchTensors& state,
                   LearnerOptions options, int rows, const Stream& stream);

  // Starts the copy of the rows that the batch picks, for a step at this factor on the rates.
  void send(const Batch& batch, float rate_factor);
  [[nodiscard]] const at::Tensor& rows() const { return rows_; }  // [batch, bag, field]

  // From the gradient of the bags' sums.
  void set_gradient(const at::Tensor& of_sums) const;

  // Step number `step` of the run, with the gradients of all ranks.
  void update(long step, Ranks& ranks) const;

 private:
  // For the nth factor of every field that has so many: the table's rows, and that factor's row for each.
  struct Factors {
    at::Tensor table_rows;
    at::Tensor own_rows;
  };

  LearnerOptions options_;
  SparseFeatures::Encoder encoder_;
  float rate_factor_ = 0;
  at::Tensor host_rows_, rows_;
  at::Tensor table_, gradient_, moments_;
  at::Tensor factor_gradient_, factor_moments_;
  std::vector<Factors> factors_;
};

}  // namespace outflank::model
