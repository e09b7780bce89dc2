#pragma once

// Balanced starts for matches and practice, in the manner of XOT: lines of one length, without passes, that
// leave a move to play and all end in different positions under symmetry.

#include <cstdint>
#include <functional>
#include <vector>

#include "book/book.h"

namespace outflank::book {

struct StartOptions {
  int plies = 8;
  double within = 2;  // discs of level
  std::size_t count = 1;
  std::uint64_t seed = 0;
  int threads = 1;
};

// The value of the position at the end of a line, in discs, on one of the threads.
using SearchValue = std::function<double(const records::Record& line, int thread)>;

// A random choice of those that the book has a value for. If they are too few, `search` judges random lines,
// unless it is empty. There are fewer than the count only if no more are to be found.
std::vector<records::Record> balanced_starts(const Book& book, const StartOptions& options,
                                             const SearchValue& search = {});

}  // namespace outflank::book
