#pragma once

// Games saved as JSON. A file holds one game, a list of them, or one a line.
// - Othello Quest: {"players": [{"name": ...}, ...], "position": {"moves": [{"m": "f5"}, ...]}}
// - Egaroucid: {"black_player": ..., "4": {"board_player": ...}, "5": ...}, with a board for each count of
// discs

#include "records/game_builder.h"
#include "records/input.h"

namespace outflank::records {

bool begins_like_json(Input& input);

// Reads the next game, or returns false at the end of the input.
bool read_json_game(Input& input, GameBuilder& game);

// After an error, moves on to the next game.
void skip_json_game(Input& input);

}  // namespace outflank::records
