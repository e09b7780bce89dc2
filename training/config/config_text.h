#pragma once

#include <string>

#include "common/settings.h"
#include "records/input.h"

namespace outflank::training {

// Changes the settings that a YAML text names, and returns the line of each. Keys may be nested or dotted.
// Throws InputError, beginning with `name` and the line.
std::map<std::string, int> read_settings(records::Input& input, const std::string& name,
                                         const Settings& settings);

}  // namespace outflank::training
