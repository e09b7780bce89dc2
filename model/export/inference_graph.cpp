// The two networks as graphs, for export. tests/python holds them to LibTorch's definitions in torch/.

#include <algorithm>

#include "model/encoding.h"
#include "model/export/exports.h"
#include "model/pattern/patterns.h"
#include "model/resnet/fold.h"

namespace outflank::model {
namespace {

class GraphBuilder {
 public:
  explicit GraphBuilder(const Weights& weights)
      : game_(weights.game),
        options_(weights.options),
        encoding_(game_),
        file_(fold_norms(weights)),
        board_(graph_.add(kBoard, {})) {}

  Graph build() && {
    const auto [logits, values] = options_.is_pattern() ? pattern_network() : resnet();
    const Value allowed = policy_mask();
    const Value penalty = op(kMultiply, op(kSubtract, allowed, scalar(1)), scalar(1e9F));
    graph_.policy = op(kMultiply, op(kSoftmax, op(kAdd, logits, penalty)), allowed);  // zeros if no move
    const Value value = op(kTanh, values);
    graph_.value = encoding_.values > 1 ? value : op(kJoin, value, op(kMultiply, value, scalar(-1)));

    graph_.board_shape = {std::ssize(encoding_.planes), game_.size, game_.size};
    graph_.policy_shape = {encoding_.policy_size};
    graph_.value_shape = {game_.players};
    graph_.metadata = file_.metadata;
    graph_.metadata["outflank.export_format"] = "1";
    return std::move(graph_);
  }

 private:
  using Value = Graph::Value;
  using enum Graph::Op;

  Value policy_mask() {
    const Value legal = op(kFlatten, plane(2));
    if (encoding_.choices == 0) return legal;
    const Value asked = graph_.add(kLargest, {plane(Encoding::kAskedPlane)}, {2, 3});
    return op(kJoin, legal, asked, asked);
  }

  std::pair<Value, Value> pattern_network() {
    const auto clip = [&](Value input) { return op(kMinimum, op(kRelu, input), scalar(kLargestActivation)); };
    const Value embeddings = op(kLookUp, tensor("embedding"), embedding_rows());
    Value hidden = clip(op(kFlatten, graph_.add(kSum, {embeddings}, {2})));
    for (int layer = 0; layer < options_.layers; ++layer) {
      hidden = clip(linear("dense" + std::to_string(layer), hidden));
    }
    return {linear("policy", hidden), linear("value", hidden)};
  }

  // [batch, view, pattern], in integers throughout, which no runtime's reduced precision can spoil.
  Value embedding_rows() {
    const PatternSet set(game_);
    std::int64_t longest = 0;
    for (const PatternSet::Pattern& pattern : set.patterns()) {
      longest = std::max(longest, std::ssize(pattern.digits));
    }
    Graph::Ints cell_of(kSymmetries * set.count() * longest);
    Graph::Ints place_values(set.count() * longest);  // 0 past the end of a shorter pattern
    Graph::Ints first_rows;
    for (int number = 0; number < set.count(); ++number) {
      const PatternSet::Pattern& pattern = set.patterns()[number];
      first_rows.push_back(pattern.first_row);
      std::int64_t place_value = pattern.rows;
      for (std::size_t digit = 0; digit < pattern.digits.size(); ++digit) {
        place_values[number * longest + digit] = place_value /= pattern.radix;
        for (int view = 0; view < kSymmetries; ++view) {
          cell_of[(view * set.count() + number) * longest + digit] = pattern.digits[digit][view];
        }
      }
    }
    const Value digits = op(kPick, cells(set), graph_.integers(cell_of, {kSymmetries, set.count(), longest}));
    const Value terms = op(kMultiply, digits, graph_.integers(place_values, {set.count(), longest}));
    return op(kAdd, graph_.add(kSum, {terms}, {3}), graph_.integers(first_rows, {set.count()}));
  }

  // As PatternSet lays them out.
  Value cells(const PatternSet& set) {
    const Value mover = plane(0);
    const Value opponent = plane(1);
    const Value legal = plane(2);
    const Value discs = op(kAdd, mover, opponent);
    const Value replies =
        op(kMultiply, outflanking_squares(opponent, mover), op(kSubtract, scalar(1), discs));
    const auto code = [&](Value ones, Value twos) {
      return op(kFlatten, op(kAdd, ones, op(kAdd, twos, twos)));
    };
    const auto total = [&](Value squares) { return graph_.add(kSum, {squares}, {2, 3}); };
    const auto mobility = [&](Value moves) {
      return op(kMinimum, total(moves), scalar(PatternSet::kMostMobility));
    };
    std::vector<Value> parts = {code(mover, opponent), code(legal, replies), total(discs), mobility(legal),
                                mobility(replies)};
    if (set.sees_supply()) {  // a supply's plane sums to twice its discs
      const Value lead = op(kMultiply, total(op(kSubtract, plane(3), plane(4))), scalar(0.5F));
      const Value from_zero = op(kRelu, op(kAdd, lead, scalar(PatternSet::kMostSupplyLead)));
      parts.push_back(op(kMinimum, from_zero, scalar(2 * PatternSet::kMostSupplyLead)));
    }
    return op(kRound, graph_.add(kJoin, parts));
  }

  // The squares just past a run of `theirs` that starts beside one of `own`.
  Value outflanking_squares(Value own, Value theirs) {
    // Each of the eight output channels is its input moved one square in one direction.
    Tensor shifts = Tensor::zeros({8, 1, 3, 3});
    for (int direction = 0; direction < 8; ++direction) shifts.as()[direction * 10 + direction / 4] = 1;
    const Value kernels = graph_.floats(shifts);
    const auto shifted = [&](Value planes, int groups) {
      return graph_.add(kConvolve, {planes, kernels}, {1, groups});
    };
    const Value adjacent = op(kMultiply, shifted(own, 1), theirs);
    Value runs = adjacent;
    for (int length = 1; length < game_.size - 2; ++length) {
      runs = op(kMaximum, adjacent, op(kMultiply, shifted(runs, 8), theirs));
    }
    return graph_.add(kReshape, {graph_.add(kLargest, {shifted(runs, 8)}, {1})}, {1, game_.size, game_.size});
  }

  std::pair<Value, Value> resnet() {
    const auto pool = [&](Value planes) { return graph_.add(kMean, {planes}, {2, 3}); };
    const Value ones = op(kMaximum, plane(0), scalar(1));
    Value tower = op(kRelu, convolve("stem", op(kJoin, board_, ones)));
    for (int block = 0; block < options_.blocks; ++block) {
      const std::string name = "block" + std::to_string(block);
      Value inner = op(kRelu, convolve(name + ".first", tower));
      if (block_pools(block)) {
        const Value bias = linear(name + ".pool", pool(inner));
        inner = op(kAdd, inner, graph_.add(kReshape, {bias}, {options_.channels, 1, 1}));
      }
      tower = op(kRelu, op(kAdd, convolve(name + ".second", inner), tower));
    }
    Value logits = op(kFlatten, convolve("policy", tower));
    if (encoding_.choices > 0) {
      const Value line = graph_.add(kSum, {op(kMultiply, tower, plane(Encoding::kAskedPlane))}, {2, 3});
      logits = op(kJoin, logits, linear("choice", line));
    }
    return {logits, linear("value", op(kRelu, linear("value_hidden", pool(tower))))};
  }

  template <class... Values>
  Value op(Graph::Op what, Values... inputs) {
    return graph_.add(what, {inputs...});
  }

  // [batch, 1, size, size]
  Value plane(int index) { return op(kPick, board_, graph_.integers({index}, {1})); }

  Value tensor(const std::string& name) { return graph_.floats(file_.tensors.at(name)); }

  Value scalar(float number) {
    Tensor constant = Tensor::zeros({});
    constant.as()[0] = number;
    return graph_.floats(constant);
  }

  Value linear(const std::string& layer, Value input) {
    return graph_.add(kLinear, {input, tensor(layer + ".weight"), tensor(layer + ".bias")});
  }

  Value convolve(const std::string& layer, Value input) {
    const std::int64_t padding = file_.tensors.at(layer + ".weight").shape[2] / 2;
    return graph_.add(kConvolve, {input, tensor(layer + ".weight"), tensor(layer + ".bias")}, {padding, 1});
  }

  Game game_;
  ModelOptions options_;
  Encoding encoding_;
  TensorFile file_;
  Graph graph_;
  Value board_;
};

}  // namespace

Graph inference_graph(const Weights& weights) { return GraphBuilder(weights).build(); }

}  // namespace outflank::model
