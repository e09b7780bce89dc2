#pragma once

// OBF and Zebra's .scr: a position a line, as "CELLS SIDE; MOVE:SCORE; ...".

#include "records/game_builder.h"
#include "records/input.h"

namespace outflank::records {

// Reads the next position, or returns false at the end of the input.
bool read_obf(Input& input, GameBuilder& game);

}  // namespace outflank::records
