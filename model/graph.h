#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/tensor_file.h"

namespace outflank::model {

// An exported model: a computation from `board` to `policy` and `value`, in a few tensor operations that
// every runtime has. Each format in export/ has a writer that follows it. Axis 0 of whatever comes from the
// board is the batch.
struct Graph {
  using Ints = std::vector<std::int64_t>;
  using Value = int;  // the node that computes it

  static constexpr Value kInput = 0;  // the board

  enum class Op {
    kBoard,
    kFloats,    // the constant `floats`
    kIntegers,  // the constant `numbers`, of this `shape`
    kAdd,       // these five take two inputs, which broadcast
    kSubtract,
    kMultiply,
    kMinimum,
    kMaximum,
    kRelu,
    kTanh,
    kRound,  // to integers
    kSum,    // these three remove the axes in `numbers`
    kMean,
    kLargest,
    kFlatten,   // to [batch, rest]
    kReshape,   // to [batch, numbers...]
    kSoftmax,   // along axis 1
    kJoin,      // any number of inputs, along axis 1
    kPick,      // input[:, indices]
    kLookUp,    // table[indices]
    kLinear,    // input, weight, bias
    kConvolve,  // input, weight and perhaps bias; `numbers` are the padding and the groups
  };

  struct Node {
    Op op;
    std::vector<Value> inputs;
    Ints numbers;
    Ints shape;
    Tensor floats;
    std::string parameter;  // the name of `floats`, if they were learned
  };

  Value add(Op op, std::vector<Value> inputs, Ints numbers = {}) {
    nodes.push_back({op, std::move(inputs), std::move(numbers)});
    return static_cast<Value>(nodes.size()) - 1;
  }

  Value floats(Tensor tensor, std::string parameter = "") {
    const Value added = add(Op::kFloats, {});
    nodes.back().floats = std::move(tensor);
    nodes.back().parameter = std::move(parameter);
    return added;
  }

  Value scalar(float number) {
    Tensor constant = Tensor::zeros({});
    constant.as()[0] = number;
    return floats(std::move(constant));
  }

  Value integers(Ints numbers, Ints shape) {
    const Value added = add(Op::kIntegers, {}, std::move(numbers));
    nodes.back().shape = std::move(shape);
    return added;
  }

  // One of the board's: [batch, 1, size, size].
  Value plane(int index) { return add(Op::kPick, {kInput, integers({index}, {1})}); }

  std::vector<Node> nodes = {Node{Op::kBoard}};  // each after its inputs
  Value policy = 0;
  Value value = 0;
  Ints board_shape;  // these leave out the batch
  Ints policy_shape;
  Ints value_shape;
  std::map<std::string, std::string> metadata;
};

}  // namespace outflank::model
