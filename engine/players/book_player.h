#pragma once

// A book around any player: `book=BOOK` and `book_tolerance=DISCS`.

#include <memory>
#include <string>

#include "common/settings.h"
#include "engine/players/player.h"

namespace outflank::book {
struct Book;
}

namespace outflank::engine {

struct BookOption {
  std::string path;  // empty for no book
  double tolerance = 0;
  std::shared_ptr<book::Book> book;  // after open(); copies share it, so that all see what one learns

  void declare(Settings& settings);

  // Throws InputError if the book cannot be read, or there is a tolerance without one.
  void open();

  // As a player's name lists them, such as "book=my.book"; empty for no book.
  [[nodiscard]] std::string text() const;

  // Throws InputError, with the bare reason, if the book is for another game.
  void check_plays(const Game& game) const;

  // In a position that the book has searched it answers at once, and elsewhere the player does.
  [[nodiscard]] std::unique_ptr<Player> wrap(std::unique_ptr<Player> player) const;
};

}  // namespace outflank::engine
