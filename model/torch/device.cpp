#include "model/torch/device.h"

#include <fmt/core.h>

#include <charconv>
#include <optional>

#include "common/error.h"

namespace outflank::model {
namespace {

std::optional<int> gpu_number(std::string_view name) {
  constexpr std::string_view kPrefix = "cuda:";
  if (!name.starts_with(kPrefix)) return std::nullopt;
  int number = 0;
  const char* const last = name.data() + name.size();
  const auto [end, error] = std::from_chars(name.data() + kPrefix.size(), last, number);
  if (error != std::errc() || end != last || number < 0) return std::nullopt;
  return number;
}

}  // namespace

std::string Device::name() const {
  if (is_cpu()) return "cpu";
  return (kind == Kind::kCuda ? fmt::format("cuda:{}", index) : "simulated") + (plain ? " (plain path)" : "");
}

bool is_device_name(std::string_view name) {
  return name == "auto" || name == "cpu" || name == "cuda" || name == "simulated" || gpu_number(name);
}

Device choose_device(std::string_view name, int local_rank) {
  if (!is_device_name(name))
    throw InputError(fmt::format("the device must be {}, not '{}'", kDeviceNames, name));
  if (name == "simulated") return {Device::Kind::kSimulated};
  if (name == "cpu") return {};
  const int gpus = cuda_devices();
  if (name == "auto" && gpus == 0) return {};
  if (!has_cuda()) {
    throw InputError(
        fmt::format("device {} needs a LibTorch with CUDA, and this program was built with one that has "
                    "none; on a machine "
                    "with an NVIDIA driver scripts/run installs it (see docs/gpu.md)",
                    name));
  }
  if (gpus == 0) {
    throw InputError(
        fmt::format("device {} needs a GPU, and CUDA {} finds none; check the driver with nvidia-smi, and "
                    "CUDA_VISIBLE_DEVICES",
                    name, cuda_in_use()));
  }
  const int index = gpu_number(name).value_or(local_rank % gpus);
  if (index >= gpus)
    throw InputError(fmt::format("there is no device {}; the last is cuda:{}", name, gpus - 1));
  return {Device::Kind::kCuda, index};
}

}  // namespace outflank::model
