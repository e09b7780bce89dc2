#pragma once

// Feature factorisation, as in NNUE's trainers.
//
// A long pattern has too many rows for each to be seen often. A factor is a part of it, such as the edge
// without the squares beside it, and what is learned for one of a factor's few rows is added to every row
// that has those discs. The network holds only the sums, so this costs nothing in play.

#include <cstdint>
#include <span>
#include <vector>

#include "model/network.h"
#include "model/pattern/learning/sparse_gradient.h"

namespace outflank::model {

// Learns the factors of one field of the embedding table.
class Factoriser {
 public:
  // Changing every row is slow, so the gradients of this many steps are summed first.
  static constexpr int kStepsPerUpdate = 8;
  // kRowMomentDecay to that power. A longer memory lets a burst of gradients take steps that shake all the
  // rows.
  static constexpr float kMomentDecay = 0.92F;

  // The rows of all these fields' factors.
  static int count_rows(std::span<const SparseFeatures::Field> fields);

  // [row of the field, factor]: that factor's row, counted from the first of this field's factors.
  static std::vector<std::uint16_t> factor_rows(const SparseFeatures::Field& field);

  // `gradients` is [row, width] and `moments` has one for each row. Both are the optimiser's state.
  Factoriser(const SparseFeatures::Field& field, std::span<float> gradients, std::span<float> moments);

  void add(const SparseGradient::Rows& rows);

  // An RMSProp step on each factor's row that has a gradient, added to the table. The gradients are zero
  // afterwards.
  void apply(std::span<float> table, float rate);

 private:
  int first_row_;
  int factors_;
  std::vector<std::uint16_t> rows_;  // see factor_rows()
  std::span<float> gradients_;
  std::span<float> moments_;
};

}  // namespace outflank::model
