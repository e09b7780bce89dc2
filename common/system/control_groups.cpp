#include "common/system/control_groups.h"

#include <fstream>

namespace outflank::inline common {
namespace {

namespace fs = std::filesystem;

using GroupLimit = std::optional<double> (*)(const fs::path& root, const fs::path& group);

// Both cgroup versions give microseconds a period; no limit reads "max" in version 2 and -1 in version 1.
std::optional<double> own_cpu_quota(const fs::path& root, const fs::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(root / group / "cpu.max") >> quota >> period)) {
    std::ifstream(root / "cpu" / group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(root / "cpu" / group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return quota / period;
}

// No limit reads "max" in version 2, and as a huge number in version 1.
std::optional<double> own_memory_limit(const fs::path& root, const fs::path& group) {
  for (const auto& file : {root / group / "memory.max", root / "memory" / group / "memory.limit_in_bytes"}) {
    if (double limit = 0; std::ifstream(file) >> limit) return limit;
  }
  return std::nullopt;
}

std::optional<double> tightest_limit(GroupLimit limit_of, const fs::path& root, fs::path group) {
  std::optional<double> tightest;
  for (group = group.relative_path();; group = group.parent_path()) {
    const std::optional<double> limit = limit_of(root, group);
    if (limit && (!tightest || *limit < *tightest)) tightest = limit;
    if (group.empty()) return tightest;
  }
}

}  // namespace

std::optional<double> cpu_quota(const fs::path& root, const fs::path& group) {
  return tightest_limit(own_cpu_quota, root, group);
}

std::optional<double> memory_limit(const fs::path& root, const fs::path& group) {
  return tightest_limit(own_memory_limit, root, group);
}

}  // namespace outflank::inline common
