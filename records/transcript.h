#pragma once

// Transcripts: a game a line, as its squares from the standard start, "f5d6c3".

#include <optional>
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

// Plays the moves on the rest of the line, and leaves its line break.
void play_rest_of_line(Input& input, GameBuilder& game);

// Reads a list of games for RecordReader. A game takes one line, unless it is a numbered score sheet or has
// been wrapped. The first line may count the games, and a name may follow a game's moves. So may
// lines such as "Black: Ann", as Othello Sensei saves them.
class TranscriptReader {
 public:
  // Reads the next game, or returns false at the end of the input.
  bool read(Input& input, GameBuilder& game);

  // After an error, moves on to the next game.
  static void skip_game(Input& input);

 private:
  std::optional<int> stated_games_;
  int games_ = 0;
};

}  // namespace outflank::records
