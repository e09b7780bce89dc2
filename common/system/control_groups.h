#pragma once

// Linux's cgroups, through which a container or a batch job limits a process.

#include <filesystem>
#include <optional>

namespace outflank::inline common {

// The tightest limit on `group` and its ancestors, in the cgroup tree mounted at `root`: in cores, and in
// bytes.
std::optional<double> cpu_quota(const std::filesystem::path& root, const std::filesystem::path& group);
std::optional<double> memory_limit(const std::filesystem::path& root, const std::filesystem::path& group);

}  // namespace outflank::inline common
