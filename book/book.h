#pragma once

#include <optional>
#include <string>
#include <vector>

#include "book/game_counts.h"
#include "book/names.h"
#include "book/values.h"

namespace outflank::book {

// All that a book knows of a move.
struct BookMove {
  Move move = kPass;
  std::optional<Value> value;  // for the side that plays it; none for a move that is known only from games
  int depth = 0;
  Tally tally;
  std::string name;  // of the position that it leads to
};

// An opening book for a game of two players. See docs/books.md.
struct Book {
  // Throws InputError if the game has more players.
  explicit Book(const Game& for_game);

  // Throws InputError unless the book is for this game.
  void check_is_for(const Game& other) const;

  // The moves that have a value, best first, and then those that were only played, most often first.
  [[nodiscard]] std::vector<BookMove> moves(const Position& position) const;

  // Of the position after a line. Just beyond the positions searched, the last move's value serves.
  [[nodiscard]] std::optional<Value> value_after(const records::Record& line) const;

  // The ply of a game's first move that leads to a position which is neither searched nor played from.
  [[nodiscard]] std::optional<int> exit_ply(const records::Record& record) const;

  Game game;
  Values values;
  GameCounts counts;
  Names names;         // at first the traditional ones
  std::string player;  // the last to grow it
};

}  // namespace outflank::book
