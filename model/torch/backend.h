#pragma once

// Models that LibTorch helps to run. This header needs none of LibTorch's.

#include <functional>
#include <memory>

#include "model/load.h"
#include "model/torch/device.h"

namespace outflank::model {

// Where a network plays when `wanted` is on offer.
Device device_for(const ModelOptions& options, const Device& wanted);

// The weights must not change while the model or its evaluators are in use.
Model make_model(const std::shared_ptr<const Weights>& weights, const Device& device);

class TorchBackend final : public Backend {
 public:
  explicit TorchBackend(const Device& device) : device_(device) {}

  [[nodiscard]] Model from_weights(const std::shared_ptr<const Weights>& weights) const override {
    return make_model(weights, device_);
  }
  [[nodiscard]] Model from_torchscript(const std::filesystem::path& file,
                                       const std::optional<Game>& game) const override;

 private:
  Device device_;
};

// A network's copy on a GPU.
class DeviceNetwork {
 public:
  virtual ~DeviceNetwork() = default;

  // Copies the weights as they are now. No evaluator may be at work.
  virtual void load() = 0;
  virtual std::unique_ptr<Evaluator> evaluator() = 0;
};

std::shared_ptr<DeviceNetwork> make_device_network(std::shared_ptr<const Weights> weights,
                                                   const Device& device);

// The model of weights that are being trained. On a GPU it keeps its memory and its recorded graphs as they
// change.
class LiveModel {
 public:
  LiveModel(std::shared_ptr<const Weights> weights, const Device& device);

  // Call it before the first get(), and whenever the weights have changed.
  void refresh();
  [[nodiscard]] const Model& get() const { return model_; }

 private:
  std::shared_ptr<DeviceNetwork> on_device_;
  Model model_;
};

// LibTorch in float32, on the calling thread alone, with any batch norm folded into its convolution.
std::unique_ptr<Evaluator> make_torch_evaluator(std::shared_ptr<const Weights> weights);

// The yardstick for benchmarks: a function that runs the network on the CPU just as it is defined, from the
// batch's input tensor, which is prepared once here, to the policy's logits and the value.
std::function<void()> make_plain_forward(std::shared_ptr<const Weights> weights, const Batch& batch);

}  // namespace outflank::model
