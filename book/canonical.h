#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "rules/position.h"

namespace outflank::book {

// The words that name a position in a book: the mover's discs, the opponent's, and any supplies.
using Key = std::span<const std::uint64_t>;

// A two-player position in the one orientation that a book keeps of its eight: that with the least key.
// Colours do not count, only who is to move.
class Canonical {
 public:
  explicit Canonical(const Position& position);

  [[nodiscard]] Key key() const { return {words_.data(), word_count_}; }

  // One of the position's moves, in the book's orientation. Symmetric moves give the same answer.
  [[nodiscard]] Move turned(Move move) const;

 private:
  std::array<std::uint64_t, 9> words_{};
  std::size_t word_count_ = 0;
  int size_;
  unsigned symmetries_ = 0;  // a bit for each that leads to the key
};

}  // namespace outflank::book
