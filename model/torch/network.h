#pragma once

#include <ATen/ATen.h>

#include <map>
#include <memory>
#include <string>

#include "model/evaluator.h"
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
  at::Tensor embedded;   // the pattern network's sums of embeddings, where autograd stops; in training only
};

enum class Mode {
  kInference,
  kTraining,
  kTrainingAndTracking,  // also updates batch norm's running statistics, so only one thread may use it
};

// A network's definition, as a function of named tensors. Each thread has its own.
class Network {
 public:
  virtual ~Network() = default;

  virtual at::Tensor encode(const Batch& batch) = 0;
  [[nodiscard]] virtual Outputs forward(const at::Tensor& input, Mode mode) const = 0;
};

std::unique_ptr<Network> make_pattern_network(const Game& game, const ModelOptions& options,
                                              TorchTensors tensors);
std::unique_ptr<Network> make_resnet(const Game& game, const ModelOptions& options, TorchTensors tensors);
std::unique_ptr<Network> make_network(const Game& game, const ModelOptions& options, TorchTensors tensors);

// Gives each row of the batch its priors and values, from a row of `outputs`: the logits, then the values.
void read_outputs(const Encoding& encoding, const float* outputs, Batch& batch);

inline at::Tensor apply_linear(const TorchTensors& tensors, const std::string& layer,
                               const at::Tensor& input) {
  return at::linear(input, tensors.at(layer + ".weight"), tensors.at(layer + ".bias"));
}

}  // namespace outflank::model
