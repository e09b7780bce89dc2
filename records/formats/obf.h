#pragma once

// OBF and Zebra's .scr: a position a line, as "CELLS SIDE; MOVE:SCORE; ...", or as "CELLS SIDE MOVES".
// Egaroucid's training data is "CELLS SCORE", where X is the side to move.

#include <string>

#include "records/game_builder.h"
#include "records/input.h"

namespace outflank::records {

bool begins_like_obf(Input& input);

// Reads the next position, or returns false at the end of the input.
bool read_obf(Input& input, GameBuilder& game);

// The position after the record's last move, as one line with no line break. The scores of a record with no
// moves follow, best first.
std::string to_obf(const Record& record);

}  // namespace outflank::records
