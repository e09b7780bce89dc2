#pragma once

// Best-first growth, by drop-out expansion (Lincke, "Strategies for the automatic construction of opening
// books", 2000). A line costs the discs that its moves give away, and a little for each ply; the cheapest
// line that leaves the book is searched next. So good lines run deep, and worse ones drop out sooner.

#include <cstdint>
#include <functional>
#include <vector>

#include "book/book.h"

namespace outflank::book {

// Values every legal move at the end of a line, on one of the threads. It gives none if it was stopped.
using SearchMoves = std::function<std::vector<ValuedMove>(const records::Record& line, int thread)>;

struct GrowthOptions {
  std::size_t positions = SIZE_MAX;  // it stops once the book has searched so many
  double ply_cost = 1;               // in discs: less makes a narrower and deeper book
  int threads = 1;

  // Called after each search, while no other thread uses the book.
  std::function<void()> on_position;
};

// The cheapest lines whose last positions are yet to be searched, all different under symmetry.
std::vector<records::Record> cheapest_exits(const Book& book, std::size_t count, double ply_cost);

// Until the limit is met, a search is stopped, or nothing is left to search. The values are then backed up.
void grow(Book& book, const GrowthOptions& options, const SearchMoves& search);

}  // namespace outflank::book
