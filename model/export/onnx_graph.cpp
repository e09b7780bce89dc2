// Writes a graph in ONNX's operator set 17.

#include <onnx/onnx_pb.h>
#include <zlib.h>

#include "model/export/exports.h"

namespace outflank::model {
namespace {

class OnnxWriter {
 public:
  OnnxWriter(const Graph& graph, onnx::GraphProto& proto) : graph_(graph), proto_(proto) {}

  void write() {
    proto_.set_name("outflank");
    describe(*proto_.add_input(), "board", graph_.board_shape);
    describe(*proto_.add_output(), "policy", graph_.policy_shape);
    describe(*proto_.add_output(), "value", graph_.value_shape);
    for (current_ = 0; current_ < std::ssize(graph_.nodes); ++current_) write(graph_.nodes[current_]);
  }

 private:
  void write(const Graph::Node& node) {
    using enum Graph::Op;
    const Graph::Ints& numbers = node.numbers;
    // clang-format off
    switch (node.op) {
      case kBoard:    break;
      case kFloats:   constant(name(current_), onnx::TensorProto::FLOAT, node.floats.shape, node.floats.bytes); break;
      case kIntegers: integers(name(current_), node.shape, numbers); break;
      case kAdd:      op("Add"); break;
      case kSubtract: op("Sub"); break;
      case kMultiply: op("Mul"); break;
      case kMinimum:  op("Min"); break;
      case kMaximum:  op("Max"); break;
      case kRelu:     op("Relu"); break;
      case kTanh:     op("Tanh"); break;
      case kRound:    op("Round").then("Cast").number("to", onnx::TensorProto::INT64); break;
      case kSum:      op("ReduceSum").operand(numbers).number("keepdims", 0); break;
      case kMean:     op("ReduceMean").list("axes", numbers).number("keepdims", 0); break;
      case kLargest:  op("ReduceMax").list("axes", numbers).number("keepdims", 0); break;
      case kFlatten:  op("Flatten"); break;
      case kReshape:  op("Reshape").operand(after_batch(numbers)); break;
      case kSoftmax:  op("Softmax").number("axis", 1); break;
      case kJoin:     op("Concat").number("axis", 1); break;
      case kPick:     op("Gather").number("axis", 1); break;
      case kLookUp:   op("Gather").number("axis", 0); break;
      case kLinear:   op("Gemm").number("transB", 1); break;
      case kConvolve: op("Conv").list("pads", Graph::Ints(4, numbers[0])).number("group", numbers[1]); break;
    }
    // clang-format on
  }

  // Starts the current node. The methods below add to it.
  OnnxWriter& op(const char* type) {
    node_ = proto_.add_node();
    node_->set_op_type(type);
    for (const Graph::Value input : graph_.nodes[current_].inputs) node_->add_input(name(input));
    node_->add_output(name(current_));
    return *this;
  }

  // Passes the result through a second operator.
  OnnxWriter& then(const char* type) {
    const std::string between = name(current_) + "_first";
    node_->set_output(0, between);
    op(type).node_->set_input(0, between);
    return *this;
  }

  OnnxWriter& operand(const Graph::Ints& values) {
    node_->add_input(name(current_) + "_operand");
    integers(name(current_) + "_operand", {std::ssize(values)}, values);
    return *this;
  }

  OnnxWriter& number(const char* key, std::int64_t value) {
    attribute(key, onnx::AttributeProto::INT).set_i(value);
    return *this;
  }

  OnnxWriter& list(const char* key, const Graph::Ints& values) {
    attribute(key, onnx::AttributeProto::INTS).mutable_ints()->Add(values.begin(), values.end());
    return *this;
  }

  onnx::AttributeProto& attribute(const char* key, onnx::AttributeProto::AttributeType type) {
    onnx::AttributeProto& added = *node_->add_attribute();
    added.set_name(key);
    added.set_type(type);
    return added;
  }

  void integers(const std::string& label, const Graph::Ints& shape, const Graph::Ints& values) {
    constant(label, onnx::TensorProto::INT64, shape, std::as_bytes(std::span(values)));
  }

  void constant(const std::string& label, onnx::TensorProto::DataType type, const Graph::Ints& shape,
                std::span<const std::byte> bytes) {
    onnx::TensorProto& tensor = *proto_.add_initializer();
    tensor.set_name(label);
    tensor.set_data_type(type);
    for (const std::int64_t extent : shape) tensor.add_dims(extent);
    tensor.set_raw_data(std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
  }

  [[nodiscard]] std::string name(Graph::Value value) const {
    if (graph_.nodes[value].op == Graph::Op::kBoard) return "board";
    if (value == graph_.policy) return "policy";
    return value == graph_.value ? "value" : "v" + std::to_string(value);
  }

  // In a Reshape, 0 keeps the input's extent.
  static Graph::Ints after_batch(Graph::Ints shape) {
    shape.insert(shape.begin(), 0);
    return shape;
  }

  static void describe(onnx::ValueInfoProto& value, const std::string& label, const Graph::Ints& shape) {
    value.set_name(label);
    onnx::TypeProto::Tensor& type = *value.mutable_type()->mutable_tensor_type();
    type.set_elem_type(onnx::TensorProto::FLOAT);
    type.mutable_shape()->add_dim()->set_dim_param("batch");
    for (const std::int64_t extent : shape) type.mutable_shape()->add_dim()->set_dim_value(extent);
  }

  const Graph& graph_;
  onnx::GraphProto& proto_;
  Graph::Value current_ = 0;
  onnx::NodeProto* node_ = nullptr;
};

void add_metadata(onnx::ModelProto& model, const std::string& key, const std::string& value) {
  onnx::StringStringEntryProto& entry = *model.add_metadata_props();
  entry.set_key(key);
  entry.set_value(value);
}

// Protobuf messages laid end to end read as one, so a last entry of metadata can vouch for all before it.
std::string with_checksum(const std::string& bytes) {
  onnx::ModelProto write_checksum;
  add_metadata(write_checksum, "outflank.crc32",
               std::to_string(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size())));
  return bytes + write_checksum.SerializeAsString();
}

}  // namespace

std::string to_onnx(const Graph& graph) {
  onnx::ModelProto model;
  model.set_ir_version(8);
  model.set_producer_name("Outflank");
  model.add_opset_import()->set_version(17);
  OnnxWriter(graph, *model.mutable_graph()).write();
  for (const auto& [key, value] : graph.metadata) add_metadata(model, key, value);
  std::string bytes;
  if (!model.SerializeToString(&bytes)) throw std::length_error("the network is past ONNX's limit of 2 GB");
  return with_checksum(bytes);
}

}  // namespace outflank::model
