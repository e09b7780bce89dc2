#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "records/record.h"

namespace outflank::book {

// The names of openings. A name belongs to a position, however it is reached or turned.
class Names {
 public:
  // Tiger, Rose and the other names that players of 8x8 Othello know; none for another game.
  static Names traditional(const Game& game);

  // From text(). Throws InputError if a line is not legal in the game.
  static Names parse(std::string_view text, const Game& game);

  // A line for each name: a transcript, a tab and the name.
  [[nodiscard]] std::string text() const;

  [[nodiscard]] std::size_t size() const { return names_.size(); }

  // Names the position at the end of a line from the standard start, in place of any name that it has.
  void add(const records::Record& line, const std::string& name);

  // Empty if it has none.
  [[nodiscard]] std::string of(const Position& position) const;

  // That of the last named position in a game.
  [[nodiscard]] std::string of(const records::Record& game) const;

 private:
  struct Named {
    std::string transcript;
    std::string name;
  };

  std::map<Position, Named> names_;  // by canonical position
};

}  // namespace outflank::book
