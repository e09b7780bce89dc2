#pragma once

#include "model/torch/learner.h"

namespace outflank::model {

class Learner::Backend {
 public:
  virtual ~Backend() = default;
  virtual Losses step(const Sampler& sampler, long step, float rate_factor) = 0;

  // Brings the weights and the optimiser's state that the learner was given up to date.
  virtual void copy_back() {}
};

// Each trains this rank's share of every batch.
std::unique_ptr<Learner::Backend> make_cpu_learner(Weights& weights, TensorFile& state,
                                                   const LearnerOptions& options, ThreadPool& pool,
                                                   Ranks& ranks);
std::unique_ptr<Learner::Backend> make_device_learner(Weights& weights, TensorFile& state,
                                                      const LearnerOptions& options, const Device& device,
                                                      Ranks& ranks);

// The size of one part of a batch that is divided as evenly as it can be.
inline int part_size(int batch_size, int part, int parts) { return (batch_size + part) / parts; }

}  // namespace outflank::model
