// The two networks again, in ONNX's operators. A test holds them to LibTorch's definitions in torch/.

#include "model/onnx_export.h"

#include <algorithm>

#include "model/fold.h"
#include "model/onnx_graph.h"
#include "model/patterns.h"

namespace outflank {
namespace {

using Value = std::string;

// [8, 1, 3, 3]: each output channel is its input moved one square in one of the eight directions.
Tensor shift_kernels() {
  Tensor kernels = Tensor::zeros({8, 1, 3, 3});
  for (int direction = 0; direction < 8; ++direction)
    kernels.as()[direction * 9 + direction + direction / 4] = 1;
  return kernels;
}

class Exporter {
 public:
  explicit Exporter(const Weights& weights)
      : options_(weights.options),
        size_(weights.game.size),
        file_(fold_norms(weights)),
        board_(graph_.input("board", {3, size_, size_})) {}

  std::string run() {
    const auto [logits, value] = options_.is_pattern() ? pattern_network() : resnet();
    const Value legal = graph_.op("Flatten", {plane(2)});
    const Value penalty =
        graph_.op("Mul", {graph_.op("Sub", {legal, graph_.scalar(1)}), graph_.scalar(1e9F)});
    const Value policy = graph_.op("Softmax", {graph_.op("Add", {logits, penalty})});
    graph_.output("policy", {size_ * size_},
                  graph_.op("Mul", {policy, legal}));  // all zero if there is no move
    const Value mover = graph_.op("Tanh", {value});
    graph_.output("value", {2}, concatenate({mover, graph_.op("Neg", {mover})}));
    return graph_.serialise(file_.metadata);
  }

 private:
  std::pair<Value, Value> pattern_network() {
    const Value floor = graph_.scalar(0);
    const Value ceiling = graph_.scalar(kLargestActivation);
    const Value embeddings = graph_.op("Gather", {tensor("embedding"), embedding_rows()});
    Value hidden = graph_.op("Clip", {graph_.op("Flatten", {sum(embeddings, 2, false)}), floor, ceiling});
    for (int layer = 0; layer < options_.layers; ++layer) {
      hidden = graph_.op("Clip", {linear("dense" + std::to_string(layer), hidden), floor, ceiling});
    }
    return {linear("policy", hidden), linear("value", hidden)};
  }

  // [batch, view, pattern], in integers throughout, which no runtime's reduced precision can spoil.
  Value embedding_rows() {
    const PatternSet set(size_);
    std::int64_t longest = 0;
    for (const PatternSet::Pattern& pattern : set.patterns())
      longest = std::max(longest, std::ssize(pattern.digits));
    OnnxGraph::Ints cell_of(kSymmetries * set.count() * longest);
    OnnxGraph::Ints place_values(set.count() * longest);
    OnnxGraph::Ints first_rows;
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
    const Value digits = graph_.op(
        "Gather", {cells(), graph_.integers(cell_of, {kSymmetries, set.count(), longest})}, {{"axis", {1}}});
    const Value terms = graph_.op("Mul", {digits, graph_.integers(place_values, {set.count(), longest})});
    return graph_.op("Add", {sum(terms, 3, false), graph_.list(first_rows)});
  }

  // As PatternSet lays them out.
  Value cells() {
    const Value mover = plane(0);
    const Value opponent = plane(1);
    const Value legal = plane(2);
    const Value discs = graph_.op("Add", {mover, opponent});
    const Value replies =
        graph_.op("Mul", {outflanking_squares(opponent, mover), graph_.op("Sub", {graph_.scalar(1), discs})});
    const auto code = [&](const Value& ones, const Value& twos) {
      return graph_.op("Flatten", {graph_.op("Sum", {ones, twos, twos})});
    };
    const auto total = [&](const Value& squares) { return sum(graph_.op("Flatten", {squares}), 1, true); };
    const Value most = graph_.scalar(PatternSet::kMostMobility);
    return graph_.to_integers(graph_.op(
        "Round",
        {concatenate({code(mover, opponent), code(legal, replies), total(discs),
                      graph_.op("Min", {total(legal), most}), graph_.op("Min", {total(replies), most})})}));
  }

  // The squares just past a run of `theirs` that starts beside one of `own`.
  Value outflanking_squares(const Value& own, const Value& theirs) {
    const Value kernels = graph_.constant(shift_kernels());
    const auto shifted = [&](const Value& planes, int groups) {
      return graph_.op("Conv", {planes, kernels}, {{"pads", {1, 1, 1, 1}}, {"group", {groups}}});
    };
    const Value adjacent = graph_.op("Mul", {shifted(own, 1), theirs});
    Value runs = adjacent;
    for (int length = 1; length < size_ - 2; ++length) {
      runs = graph_.op("Max", {adjacent, graph_.op("Mul", {shifted(runs, 8), theirs})});
    }
    return graph_.op("ReduceMax", {shifted(runs, 8)}, {{"axes", {1}}});
  }

  std::pair<Value, Value> resnet() {
    const Value ones = graph_.op("Max", {plane(0), graph_.scalar(1)});
    Value tower = graph_.op("Relu", {convolve("stem", concatenate({board_, ones}))});
    for (int block = 0; block < options_.blocks; ++block) {
      const std::string name = "block" + std::to_string(block);
      Value inner = graph_.op("Relu", {convolve(name + ".first", tower)});
      if (block_pools(block)) {
        inner = graph_.op(
            "Add",
            {inner, graph_.op("Unsqueeze", {linear(name + ".pool", pool(inner)), graph_.list({2, 3})})});
      }
      tower = graph_.op("Relu", {graph_.op("Add", {convolve(name + ".second", inner), tower})});
    }
    return {graph_.op("Flatten", {convolve("policy", tower)}),
            linear("value", graph_.op("Relu", {linear("value_hidden", pool(tower))}))};
  }

  // [batch, 1, size, size]
  Value plane(int index) { return graph_.op("Gather", {board_, graph_.list({index})}, {{"axis", {1}}}); }

  Value tensor(const std::string& name) { return graph_.constant(file_.tensors.at(name)); }
  Value concatenate(const std::vector<Value>& parts) { return graph_.op("Concat", parts, {{"axis", {1}}}); }
  Value pool(const Value& planes) { return graph_.op("Flatten", {graph_.op("GlobalAveragePool", {planes})}); }

  Value sum(const Value& value, int axis, bool keep_axis) {
    return graph_.op("ReduceSum", {value, graph_.list({axis})}, {{"keepdims", {keep_axis ? 1 : 0}}});
  }

  Value linear(const std::string& layer, const Value& input) {
    return graph_.op("Gemm", {input, tensor(layer + ".weight"), tensor(layer + ".bias")}, {{"transB", {1}}});
  }

  Value convolve(const std::string& layer, const Value& input) {
    const std::int64_t pad = file_.tensors.at(layer + ".weight").shape[2] / 2;
    return graph_.op("Conv", {input, tensor(layer + ".weight"), tensor(layer + ".bias")},
                     {{"pads", {pad, pad, pad, pad}}});
  }

  ModelOptions options_;
  int size_;
  TensorFile file_;
  OnnxGraph graph_;
  Value board_;
};

}  // namespace

std::string to_onnx(const Weights& weights) { return Exporter(weights).run(); }

}  // namespace outflank
