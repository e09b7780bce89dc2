#pragma once

// Logistello's .gam: a game a line, as "+f5-d6+c5: +24 10". Each move follows its side's sign, and after the
// colon come Black's margin and a number that means nothing here.

#include "records/game_builder.h"
#include "records/input.h"

namespace outflank::records {

bool begins_like_logistello(Input& input);

// Reads the next game, or returns false at the end of the input.
bool read_logistello(Input& input, GameBuilder& game);

}  // namespace outflank::records
