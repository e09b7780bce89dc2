#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "training/config/config.h"

namespace outflank::training {

// The defaults, changed by a YAML file and then by KEY=VALUE assignments. Keys may be nested or dotted.
// Throws InputError naming the file, the line and the key.
RunConfig load_config(const std::filesystem::path& path, const std::vector<std::string>& assignments);

}  // namespace outflank::training
