#pragma once

#include <functional>
#include <memory>

#include "common/thread_pool.h"
#include "mcts/example.h"
#include "model/weights.h"

namespace outflank {

// Means over the positions of a step.
struct Losses {
  double policy = 0;     // cross-entropy, in nats
  double value = 0;      // squared error
  double ownership = 0;  // squared error for each square

  Losses& operator+=(const Losses& more) {
    policy += more.policy;
    value += more.value;
    ownership += more.ownership;
    return *this;
  }
};

// Trains weights in place with LibTorch. Each thread of the pool runs the network on its own part of a batch,
// and then each tensor is updated by one thread. For a given number of threads, a step repeats exactly.
class Learner {
 public:
  // Fills `examples` with the `count` examples for one part of the batch. It is called from many threads.
  using Sampler = std::function<void(int part, int count, Examples& examples)>;

  // `state` is the optimiser's: empty at the start of a run, and kept up to date here. It and the weights
  // must outlive the learner. Throws InputError if it belongs to another network.
  Learner(Weights& weights, TensorFile& state, const LearnerOptions& options, ThreadPool& pool);
  Learner(const Learner&) = delete;
  Learner& operator=(const Learner&) = delete;
  ~Learner();

  // Step number `step` of the run, from 0. Throws, with the weights untouched, if the loss is not finite.
  Losses step(const Sampler& sampler, long step, float rate_factor);

 private:
  class Torch;
  std::unique_ptr<Torch> torch_;
};

}  // namespace outflank
