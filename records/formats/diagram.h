#pragma once

// A board drawn a row to a line, with or without coordinates, as people paste it from a program or a message.

#include "records/game_builder.h"
#include "records/input.h"

namespace outflank::records {

bool begins_like_diagram(Input& input);

// Reads the next position, or returns false at the end of the input. The side to move is named beside a
// numbered row or on the line after the board, unless only one side has a move.
bool read_diagram(Input& input, GameBuilder& game);

}  // namespace outflank::records
