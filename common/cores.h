#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace outflank::inline common {

inline constexpr const char* kControlGroupRoot = "/sys/fs/cgroup";

// The cgroups that this process is in, through which a container limits it.
std::vector<std::filesystem::path> own_control_groups();

// The cores that this process may use: its CPU affinity, capped by its container's quota.
int available_cores();

// The tightest CPU quota, in cores, on `group` and its ancestors in the cgroup tree mounted at `root`.
std::optional<double> cpu_quota(const std::filesystem::path& root, std::filesystem::path group);

}  // namespace outflank::inline common
