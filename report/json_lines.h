#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

namespace outflank::report {

// An array of the objects in a file that holds one a line. A live run may be in the middle of writing the
// last, so any line that is not a whole object is left out. A missing file has none.
nlohmann::json read_json_lines(const std::filesystem::path& path);

}  // namespace outflank::report
