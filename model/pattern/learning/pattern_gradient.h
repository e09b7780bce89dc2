#pragma once

// The pattern network's forward and backward passes in one, written out by hand. Its layers are so small that
// LibTorch spends more on moving their tensors through memory than on arithmetic; here a few dozen positions
// at a time stay in the cache from the embeddings up and back down. LibTorch still defines the network and
// the loss, and tests/model/torch/pattern_gradient_test.cpp holds this to its autograd.

#include <map>
#include <memory>
#include <span>
#include <string>

#include "model/example.h"
#include "model/losses.h"
#include "model/weights.h"

namespace outflank::model {

// Each thread has its own.
class PatternGradient {
 public:
  // Where the gradients go. The embedding table's is sparse: a row's gradient is that of the sums that it
  // went into.
  struct Output {
    std::map<std::string, std::span<float>> dense;  // by the tensor's name; they are added to
    std::span<std::int32_t> rows;  // [example, bag, field]: the table's rows that were picked
    std::span<float> sums;         // [example, bag, width]
  };

  // It reads the weights as they are at each call, so they must outlive it.
  static std::unique_ptr<PatternGradient> create(const Weights& weights, const LearnerOptions& options);
  virtual ~PatternGradient() = default;

  // Of compute_loss() in model/torch/loss.h. It is fastest on examples in the order of sort_by_discs().
  virtual Losses differentiate(const Examples& examples, const Output& output) = 0;
};

}  // namespace outflank::model
