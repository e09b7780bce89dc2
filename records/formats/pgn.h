#pragma once

// PGN: [Tag "value"] lines, numbered moves and a result, Black's first. A Size tag gives a board other than
// 8x8, and a FEN tag, as Edax writes it, a start other than the standard one.

#include <string>

#include "records/game_builder.h"
#include "records/input.h"

namespace outflank::records {

// Reads the next game, or returns false at the end of the input.
bool read_pgn(Input& input, GameBuilder& game);

// After an error, moves on to the next game's tags.
void skip_pgn_game(Input& input);

std::string to_pgn(const Record& record);

}  // namespace outflank::records
