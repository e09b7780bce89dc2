#include "book/canonical.h"

#include <algorithm>
#include <climits>
#include <utility>

namespace outflank::book {

Canonical::Canonical(const Position& position) : size_(position.size()) {
  with_layout(size_, [&]<class Bits>(Bits) {
    const Board<Bits> board = position.board<Bits>();
    std::pair least(board.mover, board.opponent);
    for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
      const std::pair image(transform_bits(board.mover, symmetry, size_),
                            transform_bits(board.opponent, symmetry, size_));
      if (image < least) {
        least = image;
        symmetries_ = 0;
      }
      if (image == least) symmetries_ |= 1U << symmetry;
    }
    for (const Bits256& discs : {widened(least.first), widened(least.second)}) {
      for (int word = 0; word < kWords<Bits>; ++word) words_[word_count_++] = discs.words[word];
    }
  });
  if (const std::optional<int> supply = position.supply(position.to_move()))
    words_[word_count_++] = *supply << 16 | *position.supply(other(position.to_move()));
}

Move Canonical::turned(Move move) const {
  Move least = INT_MAX;
  for (Bits64 left = symmetries_; left != 0;)
    least = std::min(least, transform(move, pop_first(left), size_));
  return least;
}

}  // namespace outflank::book
