#pragma once

#include <ATen/ATen.h>

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "model/torch/device.h"

namespace outflank::model {

// Work for a device, which is done in order while the caller carries on. On a GPU this is a CUDA stream; this
// class itself does the work at once, on the CPU. All that touches a device goes through a stream, and a
// stream belongs to one thread at a time.
class Stream {
 public:
  using Work = std::function<void()>;

  // `memory_advice` names the setting to lower if the device runs out of memory.
  static std::unique_ptr<Stream> create(const Device& device, const std::string& memory_advice);

  explicit Stream(bool plain, at::Device device = at::kCPU) : plain_(plain), device_(device) {}
  virtual ~Stream() = default;

  // See Device::plain.
  [[nodiscard]] bool is_plain() const { return plain_; }

  [[nodiscard]] at::TensorOptions on_device(at::ScalarType type) const {
    return at::dtype(type).device(device_);
  }

  // Pinned memory, which a GPU copies to and from without the CPU's help.
  [[nodiscard]] at::TensorOptions on_host(at::ScalarType type) const {
    return at::dtype(type).pinned_memory(device_.is_cuda());
  }

  // The type for arithmetic: `wanted` on a GPU's fast path, and otherwise float32.
  [[nodiscard]] at::ScalarType reduced(at::ScalarType wanted) const {
    return device_.is_cuda() && !plain_ ? wanted : at::kFloat;
  }

  // For copies and allocations.
  virtual void run(const Work& work) { work(); }

  // For a network's arithmetic, which must be the same whenever it has this key: the same operations on the
  // same tensors, with its results copied into tensors that outlive it. The fast path records it once as a
  // CUDA graph, and then starts it with one call. If recording fails, it says so and goes on without.
  void repeat(int key, const Work& work);

  // Returns when all the work so far is done.
  virtual void wait() {}

 protected:
  // Records work that has just been run, without running it again. Returns what replays it, if anything does.
  virtual Work record(const Work& /*work*/) { return {}; }

 private:
  Work try_to_record(const Work& work);

  bool plain_;
  at::Device device_;
  std::map<int, Work> replays_;  // by key
};

}  // namespace outflank::model
