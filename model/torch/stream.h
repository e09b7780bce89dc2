#pragma once

#include <ATen/ATen.h>

#include <functional>
#include <memory>
#include <string>

#include "model/torch/device.h"

namespace outflank::model {

// Work for a device, which is done in order while the caller carries on. On a GPU this is a CUDA stream; this
// class itself does the work at once, on the CPU. All that touches a device goes through a queue, and a queue
// belongs to one thread at a time.
class Stream {
 public:
  using Work = std::function<void()>;

  // `memory_advice` names the setting to lower if the device runs out of memory.
  static std::unique_ptr<Stream> create(const Device& device, const std::string& memory_advice);
  virtual ~Stream() = default;

  [[nodiscard]] at::TensorOptions on_device(at::ScalarType type) const {
    return at::dtype(type).device(device_);
  }

  // Pinned memory, which a GPU copies to and from without the CPU's help.
  [[nodiscard]] at::TensorOptions on_host(at::ScalarType type) const {
    return at::dtype(type).pinned_memory(device_.is_cuda());
  }

  // The type for fast arithmetic: `wanted` on a GPU, and float32 on a CPU.
  [[nodiscard]] at::ScalarType reduced(at::ScalarType wanted) const {
    return device_.is_cuda() ? wanted : at::kFloat;
  }

  virtual void run(const Work& work) { work(); }

  // For work that is the same whenever it has this key: the same operations on the same tensors, with its
  // results copied into tensors that outlive it. A GPU records it once as a CUDA graph, and then starts it
  // with one call.
  virtual void repeat(int /*key*/, const Work& work) { work(); }

  // Returns when all the work so far is done.
  virtual void wait() {}

 protected:
  at::Device device_ = at::kCPU;
};

}  // namespace outflank::model
