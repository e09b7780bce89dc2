#pragma once

#include <functional>
#include <memory>

#include "common/ranks.h"
#include "common/thread_pool.h"
#include "model/example.h"
#include "model/losses.h"
#include "model/torch/device.h"
#include "model/weights.h"

namespace outflank::model {

// Trains weights in place with LibTorch. Ranks each take a share of the batch, and all make the same update.
class Learner {
 public:
  // Fills `examples` with the `count` examples for one part of the batch. It is called from many threads.
  using Sampler = std::function<void(int part, int count, Examples& examples)>;

  // `state` is the optimiser's: empty at the start of a run, and kept up to date here. It and the weights
  // must outlive the learner. Throws InputError if it belongs to another network.
  Learner(Weights& weights, TensorFile& state, const LearnerOptions& options, ThreadPool& pool,
          Ranks& ranks = Ranks::alone(), const Device& device = {});
  Learner(const Learner&) = delete;
  Learner& operator=(const Learner&) = delete;
  ~Learner();

  // Step number `step` of the run, from 0. Throws, with the weights untouched, if the loss is not finite.
  Losses step(const Sampler& sampler, long step, float rate_factor);

  // Call it after some steps, before the weights or the state are used. Until then a GPU has the only true
  // copy.
  void fetch_weights();

  class Backend;

 private:
  Weights& weights_;
  Ranks& ranks_;
  std::unique_ptr<Backend> backend_;
};

}  // namespace outflank::model
