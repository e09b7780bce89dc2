// The patterns' order and shapes give the embedding table its meaning: changing them changes the weights'
// format.

#include "model/pattern/patterns.h"

#include <algorithm>

namespace outflank::model {
namespace {

constexpr int kLongestLine = 8;
constexpr int kShortestDiagonal = 4;
constexpr std::size_t kShortestFactorised = 7;
constexpr int kMoveCellsPerPattern = 5;

// The top left squares of a board, row by row.
std::vector<int> corner(int rows, int columns, int size) {
  std::vector<int> squares;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < std::min(columns, size); ++column) squares.push_back(row * size + column);
  }
  return squares;
}

}  // namespace

PatternSet::PatternSet(const Game& game) : size_(game.size), sees_supply_(game.limits_discs()) {
  const int size = size_;
  std::vector<int> edge = corner(1, kLongestLine, size);  // with the squares diagonally next to its corners
  edge.push_back(size + 1);
  if (size <= kLongestLine) edge.push_back(2 * size - 2);
  add_discs(edge, {{1, 0, size}, {2, 0, 5}, {2, 3, 5}});
  add_discs(corner(3, 3, size), {{2, 0, 3}, {3, 0, 2}, {3, 1, 2}});
  add_discs(corner(2, 5, size), {{1, 0, 5}, {2, 0, 3}, {2, 1, 3}, {2, 2, 3}});
  for (int row = size <= kLongestLine ? 1 : 0; row < size / 2; ++row) add_line(row * size, 1, size);
  for (int column = 0; column + kShortestDiagonal <= size; ++column)
    add_line(column, size + 1, size - column);

  // The eight views of this wedge cover the board.
  std::vector<int> wedge;
  for (int row = 0; row < size / 2 - 1; ++row) {
    for (int column = row; column < size / 2; ++column) wedge.push_back(move_cell(row * size + column));
  }
  for (auto first = wedge.begin(); first != wedge.end();) {
    const auto last = first + std::min<std::ptrdiff_t>(kMoveCellsPerPattern, wedge.end() - first);
    add(4, {first, last});
    first = last;
  }
  add(squares() + 1, {count_cell(0)});
  add(kMostMobility + 1, {count_cell(1), count_cell(2)});
  if (sees_supply_) add(2 * kMostSupplyLead + 1, {count_cell(3)});
}

// A long line is cut into overlapping windows. Those past its middle are another view's.
void PatternSet::add_line(Move first, int step, int length) {
  const int window = std::min(length, kLongestLine);
  for (int start = 0; 2 * start + window <= length; start += kLongestLine / 2) {
    std::vector<int> cells(window);
    for (int index = 0; index < window; ++index) cells[index] = disc_cell(first + (start + index) * step);
    const int column = cells.front() % size_;
    add_discs(cells, {{size_, column, 5}, {size_, column + window - 5, 5}});
  }
}

void PatternSet::add_discs(const std::vector<int>& squares, const std::vector<Area>& factors) {
  add(3, squares);
  if (squares.size() < kShortestFactorised) return;
  Pattern& pattern = patterns_.back();
  for (const auto& [rows, first_column, columns] : factors) {
    std::vector<int> places;
    for (int place = pattern.rows; const int square : squares) {
      place /= 3;
      const int column = square % size_ - first_column;
      if (square / size_ < rows && column >= 0 && column < columns) places.push_back(place);
    }
    if (places.size() < squares.size()) pattern.factors.push_back(std::move(places));
  }
}

void PatternSet::add(int radix, const std::vector<int>& cells) {
  Pattern pattern{radix, {}, patterns_.empty() ? 0 : rows(), 1, {}};
  for (const int cell : cells) {
    const Move square = cell % squares();
    auto& in_view = pattern.digits.emplace_back();
    for (int view = 0; view < kSymmetries; ++view) {
      in_view[view] = cell >= count_cell(0) ? cell : cell - square + transform(square, view, size_);
    }
    pattern.rows *= radix;
  }
  patterns_.push_back(std::move(pattern));
}

}  // namespace outflank::model
