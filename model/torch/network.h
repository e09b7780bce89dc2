#pragma once

#include <ATen/ATen.h>

#include <map>
#include <string>

#include "model/architecture.h"
#include "model/weights.h"

namespace outflank::model {

using TorchTensors = std::map<std::string, at::Tensor>;

// LibTorch tensors over the same memory.
at::Tensor view_of(const Tensor& tensor);
TorchTensors views_of(const TensorFile& file);

// Makes LibTorch do this thread's work on this thread. Outflank divides work among cores itself.
void prepare_thread_for_torch();

struct Outputs {
  at::Tensor logits;     // [batch, policy_size], not yet masked to the legal moves; see Encoding
  at::Tensor value;      // [batch, values]
  at::Tensor ownership;  // [batch, values * squares]; in training only
  at::Tensor embedded;   // the sums of embeddings, if any, where autograd stops; in training only
};

enum class Mode {
  kInference,
  kFusedInference,  // on a GPU, cuDNN does each convolution, bias, skip and ReLU in one pass
  kTraining,
  kTrainingAndTracking,  // also updates batch norm's running statistics, so only one thread may use it
};

// A network's forward pass in LibTorch, as a function of named tensors. A convolution that has a `bias` among
// them has had its batch norm folded in. Each thread has its own.
class TorchNetwork {
 public:
  TorchNetwork(Network network, TorchTensors tensors);
  TorchNetwork(const Weights& weights, TorchTensors tensors)
      : TorchNetwork(describe_network(weights.game, weights.options), std::move(tensors)) {}

  // The input: rows of the embedding table, [batch, bag, field], or else [batch, planes + 1, size, size].
  at::Tensor encode(const Batch& batch);

  [[nodiscard]] Outputs forward(const at::Tensor& input, Mode mode) const;

 private:
  [[nodiscard]] at::Tensor compute(const Network::Node& node, const at::Tensor& first,
                                   const at::Tensor& second, Mode mode) const;
  [[nodiscard]] at::Tensor pick_phase(const at::Tensor& all, const at::Tensor& rows) const;
  [[nodiscard]] at::Tensor convolve(const std::string& layer, const at::Tensor& input, const at::Tensor& skip,
                                    Mode mode) const;

  Network network_;
  TorchTensors tensors_;
  SparseFeatures::Encoder encoder_;
  std::vector<int> inference_readers_;  // see Network::last_readers()
  std::vector<int> training_readers_;
};

}  // namespace outflank::model
