#pragma once

#include <nlohmann/json_fwd.hpp>

namespace outflank::cli {

// Writes the object to standard output at once, as one line. Text that is not UTF-8 has its bad bytes
// replaced.
void print_json_line(const nlohmann::ordered_json& object);

}  // namespace outflank::cli
