#include "model/pattern/index_weights.h"

#include "model/round_up.h"

namespace outflank::model {
namespace {

// Calls visit(bit, lane, weight) for every digit of `patterns`, in every view.
template <class Visit>
void for_each_digit(const PatternSet& set, std::span<const PatternSet::Pattern> patterns, Visit visit) {
  int first_lane = 0;
  for (const PatternSet::Pattern& pattern : patterns) {
    int weight = pattern.rows;
    for (const auto& cells : pattern.digits) {
      weight /= pattern.radix;
      for (int view = 0; view < kSymmetries; ++view)
        visit(bit_of(cells[view] % set.squares(), set.size()), first_lane + view, weight);
    }
    first_lane += kSymmetries;
  }
}

}  // namespace

IndexWeights::IndexWeights(const PatternSet& set) {
  const std::span patterns(set.patterns());
  for (const PatternSet::Pattern& pattern : patterns) {
    const int cell = pattern.digits[0][0];
    if (cell < set.count_cell(0)) ++(cell < set.move_cell(0) ? disc_patterns : move_patterns);
  }
  const int bits = 64 * words_for(set.size());
  disc_lanes = round_up(disc_patterns * kSymmetries, kDiscLaneBlock);
  move_lanes = round_up(move_patterns * kSymmetries, kMoveLaneBlock);
  discs.resize(bits * disc_lanes);
  moves.resize(bits / 8 * 256 * move_lanes);

  for_each_digit(set, patterns.first(disc_patterns),
                 [&](int bit, int lane, int weight) { discs[bit * disc_lanes + lane] += weight; });
  for_each_digit(set, patterns.subspan(disc_patterns, move_patterns), [&](int bit, int lane, int weight) {
    for (int byte = 0; byte < 256; ++byte)
      moves[(bit / 8 * 256 + byte) * move_lanes + lane] += (byte >> bit % 8 & 1) * weight;
  });
}

}  // namespace outflank::model
