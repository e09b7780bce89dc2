#pragma once

#include <filesystem>
#include <vector>

#include "selfplay/transcript.h"

namespace outflank::dataset {

// The records of `selfplay.openings`. A finished game is cut off somewhere in its first half, at a place that
// depends only on its number. Throws InputError, naming the file, if it is damaged, too large or of another
// game, or if it leaves nothing to play.
std::vector<selfplay::Transcript> read_opening_file(const std::filesystem::path& file, const Game& game);

}  // namespace outflank::dataset
