#pragma once

#include <cstdint>

#include "common/aligned.h"
#include "model/pattern/patterns.h"

namespace outflank::model {

// A pattern's index is a weighted sum of its cells, each weighted by a power of the radix. These are the
// weights, with a lane for each pattern and view: lane = pattern * kSymmetries + view.
struct IndexWeights {
  static constexpr int kDiscLaneBlock = 96;  // lanes are padded to whole blocks
  static constexpr int kMoveLaneBlock = 16;

  explicit IndexWeights(const PatternSet& set);

  // A PatternSet lists the patterns of discs first, then those of moves, and then those of counts.
  int disc_patterns = 0;
  int move_patterns = 0;
  int disc_lanes = 0;
  int move_lanes = 0;
  AlignedVector<std::uint16_t> discs;  // [bit, disc_lanes]
  AlignedVector<std::uint16_t> moves;  // [byte of a set, its 256 values, move_lanes], summed over the bits
};

}  // namespace outflank::model
