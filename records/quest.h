#pragma once

// Othello Quest's JSON: {"players": [{"name": ...}, ...], "position": {"moves": [{"m": "f5"}, ...]}}. A file
// holds one game, a list of them, or one a line.

#include "records/game_builder.h"
#include "records/input.h"

namespace outflank::records {

bool begins_like_json(Input& input);

// Reads the next game, or returns false at the end of the input.
bool read_quest(Input& input, GameBuilder& game);

// After an error, moves on to the next game.
void skip_quest_game(Input& input);

}  // namespace outflank::records
