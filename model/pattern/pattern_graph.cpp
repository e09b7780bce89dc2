#include "model/pattern/pattern_graph.h"

#include <algorithm>

namespace outflank::model {
namespace {

using Value = Graph::Value;
using enum Graph::Op;

// The squares just past a run of `theirs` that starts beside one of `own`.
Value outflanking_squares(Graph& graph, Value own, Value theirs, int size) {
  // Each of the eight output channels is its input moved one square in one direction.
  Tensor shifts = Tensor::zeros({8, 1, 3, 3});
  for (int direction = 0; direction < 8; ++direction) shifts.as()[direction * 10 + direction / 4] = 1;
  const Value kernels = graph.floats(shifts);
  const auto shifted = [&](Value planes, int groups) {
    return graph.add(kConvolve, {planes, kernels}, {1, groups});
  };
  const Value adjacent = graph.add(kMultiply, {shifted(own, 1), theirs});
  Value runs = adjacent;
  for (int length = 1; length < size - 2; ++length)
    runs = graph.add(kMaximum, {adjacent, graph.add(kMultiply, {shifted(runs, 8), theirs})});
  return graph.add(kReshape, {graph.add(kLargest, {shifted(runs, 8)}, {1})}, {1, size, size});
}

// As PatternSet lays them out.
Value cells(Graph& graph, const PatternSet& set) {
  const Value mover = graph.plane(0);
  const Value opponent = graph.plane(1);
  const Value legal = graph.plane(2);
  const Value discs = graph.add(kAdd, {mover, opponent});
  const Value empty = graph.add(kSubtract, {graph.scalar(1), discs});
  const Value replies =
      graph.add(kMultiply, {outflanking_squares(graph, opponent, mover, set.size()), empty});
  const auto code = [&](Value ones, Value twos) {
    return graph.add(kFlatten, {graph.add(kAdd, {ones, graph.add(kAdd, {twos, twos})})});
  };
  const auto total = [&](Value squares) { return graph.add(kSum, {squares}, {2, 3}); };
  const auto mobility = [&](Value moves) {
    return graph.add(kMinimum, {total(moves), graph.scalar(PatternSet::kMostMobility)});
  };
  std::vector<Value> parts = {code(mover, opponent), code(legal, replies), total(discs), mobility(legal),
                              mobility(replies)};
  if (set.sees_supply()) {  // a supply's plane sums to twice its discs
    const Value twice = total(graph.add(kSubtract, {graph.plane(3), graph.plane(4)}));
    const Value lead = graph.add(kMultiply, {twice, graph.scalar(0.5F)});
    const Value shifted = graph.add(kAdd, {lead, graph.scalar(PatternSet::kMostSupplyLead)});
    parts.push_back(
        graph.add(kMinimum, {graph.add(kRelu, {shifted}), graph.scalar(2 * PatternSet::kMostSupplyLead)}));
  }
  return graph.add(kRound, {graph.add(kJoin, parts)});
}

}  // namespace

// In integers throughout, which no runtime's reduced precision can spoil.
Value add_pattern_rows(Graph& graph, const PatternSet& set) {
  std::int64_t longest = 0;
  for (const PatternSet::Pattern& pattern : set.patterns())
    longest = std::max<std::int64_t>(longest, std::ssize(pattern.digits));
  Graph::Ints cell_of(kSymmetries * set.count() * longest);
  Graph::Ints place_values(set.count() * longest);  // 0 past the end of a shorter pattern
  Graph::Ints first_rows;
  for (int number = 0; number < set.count(); ++number) {
    const PatternSet::Pattern& pattern = set.patterns()[number];
    first_rows.push_back(pattern.first_row);
    std::int64_t place_value = pattern.rows;
    for (std::size_t digit = 0; digit < pattern.digits.size(); ++digit) {
      place_values[number * longest + digit] = place_value /= pattern.radix;
      for (int view = 0; view < kSymmetries; ++view)
        cell_of[(view * set.count() + number) * longest + digit] = pattern.digits[digit][view];
    }
  }
  const Value digits =
      graph.add(kPick, {cells(graph, set), graph.integers(cell_of, {kSymmetries, set.count(), longest})});
  const Value terms = graph.add(kMultiply, {digits, graph.integers(place_values, {set.count(), longest})});
  return graph.add(kAdd, {graph.add(kSum, {terms}, {3}), graph.integers(first_rows, {set.count()})});
}

}  // namespace outflank::model
