#pragma once

#include <vector>

#include "model/torch/network.h"

namespace outflank::model {

// The update rules for a network's dense tensors, on any device: Muon or AdamW for hidden layers, and AdamW
// for the rest. Rates arrive in a tensor, so that a recorded graph can follow a schedule.
class Optimizer {
 public:
  static constexpr int kRates = 3;

  // `tensors` are the weights to move and `state` their moments, which the caller keeps so that they can be
  // saved.
  Optimizer(const Weights& weights, const TorchTensors& tensors, const TorchTensors& state,
            LearnerOptions options);

  [[nodiscard]] const std::vector<at::Tensor>& trained() const { return trained_; }
  [[nodiscard]] int count() const { return static_cast<int>(trained_.size()); }

  // How many numbers they hold.
  [[nodiscard]] std::int64_t size() const { return slots_.back().first + trained_.back().numel(); }

  // Each one's part of a row that holds their gradients end to end, by its name.
  [[nodiscard]] std::map<std::string, std::span<float>> split(float* gradients) const;

  // On the CPU: the learning rate, the same with AdamW's correction for its first steps, and the phases' own.
  // `step` counts from 0.
  [[nodiscard]] at::Tensor rates(long step, float rate_factor) const;

  // Moves one tensor. `gradients` begins with those of all trained(), end to end.
  void update(int index, const at::Tensor& gradients, const at::Tensor& rates) const;

 private:
  struct Slot {
    std::string name;
    std::int64_t first;
    at::Tensor momentum;
    at::Tensor second_moment;
    bool hidden;
    int phases;
  };

  LearnerOptions options_;
  std::vector<at::Tensor> trained_;
  std::vector<Slot> slots_;
};

}  // namespace outflank::model
