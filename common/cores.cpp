#include "common/cores.h"

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>
#include <thread>

namespace outflank::inline common {
namespace {

int cores_by_affinity() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return static_cast<int>(std::thread::hardware_concurrency());
}

// Both cgroup versions give microseconds a period; no limit reads "max" in version 2 and -1 in version 1.
std::optional<double> own_quota(const std::filesystem::path& root, const std::filesystem::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(root / group / "cpu.max") >> quota >> period)) {
    std::ifstream(root / "cpu" / group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(root / "cpu" / group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return quota / period;
}

}  // namespace

std::optional<double> cpu_quota(const std::filesystem::path& root, std::filesystem::path group) {
  std::optional<double> tightest;
  for (group = group.relative_path();; group = group.parent_path()) {
    const std::optional<double> quota = own_quota(root, group);
    if (quota && (!tightest || *quota < *tightest)) tightest = quota;
    if (group.empty()) return tightest;
  }
}

std::vector<std::filesystem::path> own_control_groups() {
  std::vector<std::filesystem::path> groups;
  std::ifstream list("/proc/self/cgroup");  // lines of "id:controllers:path"
  for (std::string line; std::getline(list, line);) {
    groups.emplace_back(line.substr(line.find(':', line.find(':') + 1) + 1));
  }
  return groups;
}

int available_cores() {
  int cores = cores_by_affinity();
  for (const std::filesystem::path& group : own_control_groups()) {
    if (const auto quota = cpu_quota(kControlGroupRoot, group)) {
      cores = std::min(cores, static_cast<int>(std::ceil(*quota)));
    }
  }
  return std::max(cores, 1);
}

}  // namespace outflank::inline common
