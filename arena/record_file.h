#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "records/record.h"

namespace outflank {

// Every record of a file, so that all are checked before any work starts. Throws InputError if there are
// none, or if one is of another game than `game`, or than the first if none is given.
std::vector<Record> read_one_game(const std::filesystem::path& file, std::optional<Game> game);

// The same for Othello.
inline std::vector<Record> read_one_board(const std::filesystem::path& file, std::optional<int> size) {
  return read_one_game(file, size ? std::optional(Game::othello(*size)) : std::nullopt);
}

}  // namespace outflank
