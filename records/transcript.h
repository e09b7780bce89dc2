#pragma once

// Transcripts: a game a line, as its squares from the standard start, "f5d6c3".

#include <string>
#include <string_view>

#include "records/record.h"

namespace outflank::records {

class GameBuilder;
class Input;

// One game; empty text is the starting position. Throws InputError, naming the ply.
Record parse_transcript(std::string_view text, const Game& rules);
inline Record parse_transcript(std::string_view text, int size) {
  return parse_transcript(text, Game{.size = size});
}

// The moves in lower case, without passes, and with spaces in Royal Reversi. The start is not in it.
std::string to_transcript(const Record& record);

// For RecordReader: reads the next game, or returns false at the end of the input.
bool read_transcript(Input& input, GameBuilder& game);

}  // namespace outflank::records
