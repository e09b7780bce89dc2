// Writes a graph as a TorchScript module: learned tensors become parameters, other constants buffers, and
// each other node a line of forward().

#include <torch/csrc/jit/api/module.h>

#include <algorithm>
#include <sstream>

#include "model/export/exports.h"
#include "model/torch/network.h"

namespace outflank::model {
namespace {

template <class Number>
std::string python_list(const std::vector<Number>& numbers, const std::string& prefix = "") {
  std::string text;
  for (const Number number : numbers) text += (text.empty() ? "" : ", ") + prefix + std::to_string(number);
  return text;
}

// The name of a module's own attribute can have no dot.
std::string attribute_name(const Graph::Node& node) {
  std::string name = node.parameter;
  std::ranges::replace(name, '.', '_');
  return name;
}

// Outputs carry gradients only after train(), so that inference needs no detach() or no_grad().
std::string python_parameter(const Graph::Node& node) {
  const std::string attribute = "self." + attribute_name(node);
  return attribute + " if self.training else " + attribute + ".detach()";
}

// `name` is the node's own.
std::string python_expression(const Graph::Node& node, const std::string& name) {
  using enum Graph::Op;
  const std::string inputs = python_list(node.inputs, "v");
  const std::string numbers = python_list(node.numbers);
  const auto input = [&](int which) { return "v" + std::to_string(node.inputs[which]); };
  const auto call = [&](const std::string& function, const std::string& more = "") {
    return "torch." + function + "(" + inputs + more + ")";
  };
  // clang-format off
  switch (node.op) {
    case kBoard:    return "board";
    case kFloats:   return node.parameter.empty() ? "self." + name : python_parameter(node);
    case kIntegers: return "self." + name;
    case kAdd:      return call("add");
    case kSubtract: return call("sub");
    case kMultiply: return call("mul");
    case kMinimum:  return call("minimum");
    case kMaximum:  return call("maximum");
    case kRelu:     return call("relu");
    case kTanh:     return call("tanh");
    case kRound:    return call("round") + ".long()";
    case kSum:      return call("sum", ", [" + numbers + "]");
    case kMean:     return call("mean", ", [" + numbers + "]");
    case kLargest:  return call("amax", ", [" + numbers + "]");
    case kFlatten:  return call("flatten", ", 1");
    case kReshape:  return call("reshape", ", [-1, " + numbers + "]");
    case kSoftmax:  return call("softmax", ", 1");
    case kJoin:     return "torch.cat([" + inputs + "], 1)";
    case kPick:     return input(0) + "[:, " + input(1) + "]";
    case kLookUp:   return call("embedding");
    case kLinear:   return call("linear");
    case kConvolve: return call("conv2d", ", padding=" + std::to_string(node.numbers[0]) +
                                          ", groups=" + std::to_string(node.numbers[1]));
  }
  // clang-format on
  throw std::logic_error("unknown operation");
}

}  // namespace

std::string to_torchscript(const Graph& graph) {
  torch::jit::Module module(c10::QualifiedName("__torch__.Outflank"));
  module.register_attribute("training", c10::BoolType::get(), false);
  c10::Dict<std::string, std::string> metadata;
  for (const auto& [key, value] : graph.metadata) metadata.insert(key, value);
  module.register_attribute("metadata", c10::DictType::create(c10::StringType::get(), c10::StringType::get()),
                            metadata);

  std::string source = "def forward(self, board):\n";
  for (std::size_t number = 0; number < graph.nodes.size(); ++number) {
    const Graph::Node& node = graph.nodes[number];
    const std::string name = "v" + std::to_string(number);
    if (!node.parameter.empty()) {
      module.register_parameter(attribute_name(node), view_of(node.floats).set_requires_grad(true),
                                /*is_buffer=*/false);
    } else if (node.op == Graph::Op::kFloats) {
      module.register_buffer(name, view_of(node.floats));
    } else if (node.op == Graph::Op::kIntegers) {
      module.register_buffer(name, at::tensor(at::IntArrayRef(node.numbers), at::kLong).view(node.shape));
    }
    source += "    " + name + " = " + python_expression(node, name) + "\n";
  }
  module.define(source + "    return " + python_list<Graph::Value>({graph.policy, graph.value}, "v") + "\n");

  std::ostringstream bytes;
  module.save(bytes);
  return std::move(bytes).str();
}

}  // namespace outflank::model
