#pragma once

// The input of the pattern network.
//
// A position is first written out as cells, each a small whole number: one for the disc on each square, one
// for who may play there, and a few counts. A pattern reads a few cells as the digits of a number, which
// picks a row of its embedding table. Patterns are listed for one corner of the board only. The network looks
// at the board in all eight symmetric views with the same tables, so whatever it learns in one corner it
// knows in all.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "model/evaluator.h"
#include "rules/square.h"

namespace outflank::model {

// The scales of the quantised network. Training keeps within them, so that quantising only rounds.
inline constexpr float kEmbeddingStep = 1.0F / 128;
inline constexpr float kActivationStep = 1.0F / 32;
inline constexpr float kLargestEmbedding = 127 * kEmbeddingStep;
inline constexpr float kLargestActivation = 127 * kActivationStep;

class PatternSet {
 public:
  static constexpr int kMostMobility = 19;  // more moves than this count as this many
  static constexpr int kMostSupplyLead = 8;

  struct Pattern {
    int radix;
    std::vector<std::array<int, kSymmetries>> digits;  // the cell in each view, most significant digit first
    int first_row;                                     // in the one table that holds every pattern's rows
    int rows;
    std::vector<std::vector<int>> factors;  // the place values of each one's digits; see factoriser.h
  };

  explicit PatternSet(const Game& game);
  explicit PatternSet(int size) : PatternSet(Game{.size = size}) {}

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool sees_supply() const { return sees_supply_; }
  [[nodiscard]] int squares() const { return size_ * size_; }
  [[nodiscard]] const std::vector<Pattern>& patterns() const { return patterns_; }
  [[nodiscard]] int count() const { return static_cast<int>(patterns_.size()); }
  [[nodiscard]] int rows() const { return patterns_.back().first_row + patterns_.back().rows; }
  [[nodiscard]] int disc_count_pattern() const { return count() - (sees_supply_ ? 3 : 2); }

  // Where each cell is. A disc cell is 0 if empty, 1 for the mover and 2 for the opponent. A move cell is 1
  // if the mover may play there, plus 2 if the opponent could. The counts are of discs and of each side's
  // moves. Where discs are limited, a fourth is how many more the mover has left, from -kMostSupplyLead.
  static int disc_cell(Move square) { return square; }
  [[nodiscard]] int move_cell(Move square) const { return squares() + square; }
  [[nodiscard]] int count_cell(int which) const { return 2 * squares() + which; }
  [[nodiscard]] int cells() const { return count_cell(sees_supply_ ? 4 : 3); }

 private:
  // A factor of a pattern of discs: its squares within these rows and columns.
  struct Area {
    int rows;
    int first_column;
    int columns;
  };

  void add(int radix, const std::vector<int>& cells);
  void add_discs(const std::vector<int>& squares, const std::vector<Area>& factors);
  void add_line(Move first, int step, int length);

  int size_;
  bool sees_supply_;
  std::vector<Pattern> patterns_;
};

// Finds which embedding rows positions pick, for up to kLanes positions at once, one to a vector lane.
class PatternReader {
 public:
  static constexpr int kLanes = 16;
  using Lanes = std::array<std::uint16_t, kLanes>;

  explicit PatternReader(const Game& game);

  [[nodiscard]] const PatternSet& set() const { return set_; }

  // Reads up to kLanes positions of the batch, from `first_row` on, and returns how many.
  int read(const Batch& batch, int first_row);

  // For view v and pattern p, entry v * count + p holds each position's row among that pattern's own.
  [[nodiscard]] std::span<const Lanes> indices() const { return indices_; }

  // Reads a whole batch into [position, view, pattern] rows of the one table.
  void read_rows(const Batch& batch, std::span<std::int32_t> rows);

 private:
  PatternSet set_;
  Bits256 area_;
  std::vector<Lanes>
      quarters_;  // [plane, 16-bit part]: the mover's discs, the opponent's, and each one's moves
  std::vector<Lanes> cells_;
  std::vector<Lanes> indices_;
};

}  // namespace outflank::model
