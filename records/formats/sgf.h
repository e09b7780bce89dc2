#pragma once

// SGF with GM[2]. Squares are read both as "f5" and as two letters, and written as "f5", as Edax does.

#include <string>

#include "records/game_builder.h"
#include "records/input.h"

namespace outflank::records {

// Reads the next game's main line, or returns false at the end of the input.
bool read_sgf(Input& input, GameBuilder& game);

std::string to_sgf(const Record& record);

}  // namespace outflank::records
