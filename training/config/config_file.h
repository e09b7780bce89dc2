#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "training/config/config.h"

namespace outflank::training {

// The defaults, changed by `base`, then by a YAML file unless the path is empty, and then by KEY=VALUE
// assignments. Keys may be nested or dotted. Those that none of these name are fitted to the budget; see
// recipe.h. `base` is a run's own defaults, or empty for a new run. Throws InputError naming the file, the
// line and the key, also for a key that cannot act.
RunConfig load_config(const std::filesystem::path& path, const std::vector<std::string>& assignments,
                      const std::map<std::string, std::string>& base = {});

}  // namespace outflank::training
