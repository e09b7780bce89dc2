#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "records/record.h"

namespace outflank::arena {

// Every record of a file, so that all are checked before any work starts. Throws InputError if there are
// none, or if one is of another game than `game`, or than the first if none is given.
std::vector<records::Record> read_one_game(const std::filesystem::path& file, std::optional<Game> game);

}  // namespace outflank::arena
