#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "records/record.h"

namespace outflank {

// Every record of a file, so that all are checked before any work starts. Throws InputError if there are
// none, or if one is for another board than `size`, or than the first if no size is given.
std::vector<Record> read_one_board(const std::filesystem::path& file, std::optional<int> size);

}  // namespace outflank
