#include "common/memory.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "common/cores.h"

namespace outflank::inline common {
namespace {

double bytes_in_pages(long pages) {
  return static_cast<double>(pages) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

}  // namespace

double resident_bytes() {
  long mapped = 0;
  long resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return bytes_in_pages(resident);
}

// No limit reads "max" in cgroup version 2, and as a huge number in version 1.
std::optional<double> memory_limit(const std::filesystem::path& root, std::filesystem::path group) {
  std::optional<double> tightest;
  for (group = group.relative_path();; group = group.parent_path()) {
    for (const auto& file :
         {root / group / "memory.max", root / "memory" / group / "memory.limit_in_bytes"}) {
      if (double limit = 0; std::ifstream(file) >> limit)
        tightest = std::min(limit, tightest.value_or(limit));
    }
    if (group.empty()) return tightest;
  }
}

double available_bytes() {
  double bytes = bytes_in_pages(sysconf(_SC_PHYS_PAGES));
  for (const std::filesystem::path& group : own_control_groups()) {
    bytes = std::min(bytes, memory_limit(kControlGroupRoot, group).value_or(bytes));
  }
  return bytes;
}

}  // namespace outflank::inline common
