// A network's layers as the tensor operations of a Graph. tests/python runs the result in other runtimes.

#include "model/architecture.h"
#include "model/export/exports.h"
#include "model/fold.h"

namespace outflank::model {
namespace {

class GraphBuilder {
 public:
  explicit GraphBuilder(const Weights& weights)
      : weights_(weights),
        network_(describe_network(weights.game, weights.options)),
        folded_(fold_norms(weights)) {}

  Graph build() && {
    const std::vector<int> readers = network_.last_readers({network_.logits, network_.value});
    for (const Network::Node& node : network_.nodes())
      values_.push_back(readers[values_.size()] == Network::kUnused ? 0 : translate(node));

    const Encoding& encoding = network_.encoding();
    const Value allowed = policy_mask();
    const Value illegal = graph_.add(kSubtract, {allowed, graph_.scalar(1)});
    const Value penalty = graph_.add(kMultiply, {illegal, graph_.scalar(1e9F)});
    const Value probabilities = graph_.add(kSoftmax, {graph_.add(kAdd, {values_[network_.logits], penalty})});
    graph_.policy = graph_.add(kMultiply, {probabilities, allowed});  // zeros if there is no move
    const Value value = values_[network_.value];
    graph_.value = encoding.values > 1
                       ? value
                       : graph_.add(kJoin, {value, graph_.add(kMultiply, {value, graph_.scalar(-1)})});

    graph_.board_shape = {std::ssize(encoding.planes), encoding.size, encoding.size};
    graph_.policy_shape = {encoding.policy_size};
    graph_.value_shape = {weights_.game.players};
    graph_.metadata = weights_.file.metadata;
    graph_.metadata["outflank.export_format"] = "1";
    return std::move(graph_);
  }

 private:
  using Value = Graph::Value;
  using enum Graph::Op;

  Value translate(const Network::Node& node) {
    using Layer = Network::Op;
    const auto in = [&](int which) { return values_[node.inputs[which]]; };
    switch (node.op) {
      case Layer::kPlanes:
        return graph_.add(kJoin, {Graph::kInput, graph_.add(kMaximum, {graph_.plane(0), graph_.scalar(1)})});
      case Layer::kEmbeddingBag: {
        const Value table = graph_.floats(weights_[node.layer], node.layer);
        const Value embeddings = graph_.add(kLookUp, {table, network_.features()->from_board(graph_)});
        return graph_.add(kFlatten, {graph_.add(kSum, {embeddings}, {2})});
      }
      case Layer::kLinear:
        return node.spatial ? affine(kConvolve, node.layer, in(0), {0, 1})
                            : affine(kLinear, node.layer, in(0));
      case Layer::kConvolution: {
        const Value sums = affine(kConvolve, node.layer, in(0), {1, 1});
        return graph_.add(kRelu, {node.inputs.size() > 1 ? graph_.add(kAdd, {sums, in(1)}) : sums});
      }
      case Layer::kRelu:
        return graph_.add(kRelu, {in(0)});
      case Layer::kClippedRelu:
        return graph_.add(kMinimum, {graph_.add(kRelu, {in(0)}), graph_.scalar(node.limit)});
      case Layer::kTanh:
        return graph_.add(kTanh, {in(0)});
      case Layer::kHardTanh: {
        const Value line = graph_.add(kMultiply, {in(0), graph_.scalar(1 / node.limit)});
        return graph_.add(kMinimum, {graph_.add(kMaximum, {line, graph_.scalar(-1)}), graph_.scalar(1)});
      }
      case Layer::kPickPhase:
        return pick_phase(in(0), network_.size(node.inputs[0]) / node.channels, node.channels);
      case Layer::kMeanPool:
        return graph_.add(kMean, {in(0)}, {2, 3});
      case Layer::kMaskedSum:
        return graph_.add(kSum, {graph_.add(kMultiply, {in(0), graph_.plane(node.plane)})}, {2, 3});
      case Layer::kAddToChannels:
        return graph_.add(kAdd, {in(0), graph_.add(kReshape, {in(1)}, {node.channels, 1, 1})});
      case Layer::kFlatten:
        return graph_.add(kFlatten, {in(0)});
      case Layer::kConcatenate:
        return graph_.add(kJoin, {in(0), in(1)});
    }
    throw std::logic_error("unknown kind of layer");
  }

  // An operation with a layer's weight and bias.
  Value affine(Graph::Op op, const std::string& layer, Value input, Graph::Ints numbers = {}) {
    const auto part = [&](const std::string& name) { return graph_.floats(folded_.tensors.at(name), name); };
    return graph_.add(op, {input, part(layer + ".weight"), part(layer + ".bias")}, std::move(numbers));
  }

  // The number of discs looks up a row that is 1 for its phase, and 0 for the others.
  Value pick_phase(Value all, int phases, int channels) {
    const int squares = weights_.game.squares();
    Tensor table = Tensor::zeros({squares + 1, phases});
    for (int discs = 0; discs <= squares; ++discs)
      table.as()[discs * phases + phase_of(discs, squares, phases)] = 1;
    const Value occupied = graph_.add(kAdd, {graph_.plane(0), graph_.plane(1)});
    const Value discs = graph_.add(kRound, {graph_.add(kSum, {occupied}, {1, 2, 3})});
    const Value mask =
        graph_.add(kReshape, {graph_.add(kLookUp, {graph_.floats(table), discs})}, {phases, 1});
    return graph_.add(kSum, {graph_.add(kMultiply, {graph_.add(kReshape, {all}, {phases, channels}), mask})},
                      {1});
  }

  Value policy_mask() {
    const Value legal = graph_.add(kFlatten, {graph_.plane(2)});
    if (network_.encoding().choices == 0) return legal;
    const Value asked = graph_.add(kLargest, {graph_.plane(Encoding::kAskedPlane)}, {2, 3});
    return graph_.add(kJoin, {legal, asked, asked});
  }

  const Weights& weights_;
  Network network_;
  TensorFile folded_;
  Graph graph_;
  std::vector<Value> values_;  // for each of the network's nodes
};

}  // namespace

Graph inference_graph(const Weights& weights) { return GraphBuilder(weights).build(); }

}  // namespace outflank::model
