#pragma once

#include <string>
#include <string_view>

namespace outflank::model {

// Where a network learns, and where a resnet plays. A pattern network always plays on the CPU, whose vector
// code is the faster for it.
struct Device {
  enum class Kind {
    kCpu,
    kCuda,
    kSimulated,  // the CPU, batching and learning as a GPU does, so that this is tested anywhere
  };

  Kind kind = Kind::kCpu;
  int index = 0;

  // The fast path has 16-bit arithmetic, fused convolutions and CUDA graphs. The plain one has none of them.
  bool plain = false;

  [[nodiscard]] bool is_cpu() const { return kind == Kind::kCpu; }
  [[nodiscard]] std::string name() const;

  // For each thread of self-play: a GPU works on one batch while the thread searches for another.
  [[nodiscard]] int batches_in_flight() const { return is_cpu() ? 1 : 2; }
};

inline constexpr const char* kDeviceNames = "auto, cpu, cuda or cuda:N";

bool is_device_name(std::string_view name);

// Unless the name has a number, the ranks of a machine take its GPUs in turn. Throws InputError if there is
// no such device, saying what is missing.
Device choose_device(std::string_view name, int local_rank = 0);

// Whether this program's LibTorch has CUDA, and how many GPUs it can use.
bool has_cuda();
int cuda_devices();

// For --version: CUDA's version, or "none".
std::string cuda_in_use();

}  // namespace outflank::model
