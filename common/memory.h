#pragma once

#include <filesystem>
#include <optional>

namespace outflank::inline common {

// The memory that this process holds now; 0 where the system does not tell.
double resident_bytes();

// The memory that it may hold: the machine's, capped by its container's limit.
double available_bytes();

// The tightest memory limit on `group` and its ancestors in the cgroup tree mounted at `root`.
std::optional<double> memory_limit(const std::filesystem::path& root, std::filesystem::path group);

}  // namespace outflank::inline common
