#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "model/network.h"
#include "model/weights.h"

namespace outflank::model {

// Any network's forward pass in plain float32 loops, one position at a time. Each thread has its own.
class FloatNetwork final : public Evaluator {
 public:
  // Another way to compute the convolutions' nodes, from their inputs; `skip` may be null. The arrays are
  // [square, channel], with kSlack zeros after them so that vectors may run past their ends.
  using Convolver = std::function<void(Network::Value node, const float* in, const float* skip, float* out)>;
  static constexpr int kSlack = 16;

  // The weights must not change while it is in use.
  explicit FloatNetwork(std::shared_ptr<const Weights> weights, Convolver convolver = {});

  void evaluate(Batch& batch) override;

  // The ownership head's output for a batch's first row; see Network.
  std::vector<float> ownership(const Batch& batch);

 private:
  struct Layer {
    std::vector<float> weights;  // [output, input], or a convolution's [tap, input, output]
    std::vector<float> biases;
  };

  void encode(const Batch& batch);
  void forward(const Batch& batch, int row, const std::vector<int>& last_readers);
  void compute(Network::Value number, const Batch& batch, int row);
  std::span<float> value_of(Network::Value number);
  void sum_embeddings(const std::string& table, int row, std::span<float> out) const;
  void convolve(const Layer& layer, std::span<const float> in, std::span<float> out) const;

  std::shared_ptr<const Weights> weights_;
  Network network_;
  std::vector<int> for_search_;  // last_readers() of the policy and the value
  std::vector<Layer> layers_;    // for each node
  Convolver convolver_;
  SparseFeatures::Encoder encoder_;
  std::vector<std::int32_t> embedding_rows_;  // of the whole batch
  std::vector<std::vector<float>> values_;    // for each node: [square, channel], or [channel], and slack
};

}  // namespace outflank::model
