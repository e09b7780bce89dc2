#include "model/onnx_graph.h"

#include <onnx/onnx_pb.h>

namespace outflank {
namespace {

void describe(onnx::ValueInfoProto& value, const std::string& name, const OnnxGraph::Ints& shape) {
  value.set_name(name);
  onnx::TypeProto::Tensor& type = *value.mutable_type()->mutable_tensor_type();
  type.set_elem_type(onnx::TensorProto::FLOAT);
  type.mutable_shape()->add_dim()->set_dim_param("batch");
  for (const std::int64_t extent : shape) type.mutable_shape()->add_dim()->set_dim_value(extent);
}

std::string add_initializer(onnx::GraphProto& graph, const std::string& name,
                            onnx::TensorProto::DataType type, const OnnxGraph::Ints& shape,
                            std::span<const std::byte> bytes) {
  onnx::TensorProto& tensor = *graph.add_initializer();
  tensor.set_name(name);
  tensor.set_data_type(type);
  for (const std::int64_t extent : shape) tensor.add_dims(extent);
  tensor.set_raw_data(std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
  return name;
}

}  // namespace

OnnxGraph::OnnxGraph() : model_(std::make_unique<onnx::ModelProto>()) {
  model_->set_ir_version(8);
  model_->set_producer_name("Outflank");
  model_->add_opset_import()->set_version(17);
  model_->mutable_graph()->set_name("outflank");
}

OnnxGraph::~OnnxGraph() = default;

std::string OnnxGraph::input(const std::string& name, const Ints& shape) {
  describe(*model_->mutable_graph()->add_input(), name, shape);
  return name;
}

void OnnxGraph::output(const std::string& name, const Ints& shape, const std::string& value) {
  op("Identity", {value});
  model_->mutable_graph()->mutable_node()->rbegin()->set_output(0, name);
  describe(*model_->mutable_graph()->add_output(), name, shape);
}

std::string OnnxGraph::constant(const Tensor& tensor) {
  return add_initializer(*model_->mutable_graph(), fresh_name("weights"), onnx::TensorProto::FLOAT,
                         tensor.shape, tensor.bytes);
}

std::string OnnxGraph::scalar(float value) {
  Tensor tensor = Tensor::zeros({});
  tensor.as()[0] = value;
  return constant(tensor);
}

std::string OnnxGraph::integers(const Ints& values, const Ints& shape) {
  return add_initializer(*model_->mutable_graph(), fresh_name("integers"), onnx::TensorProto::INT64, shape,
                         std::as_bytes(std::span(values)));
}

std::string OnnxGraph::op(const std::string& type, const std::vector<std::string>& inputs,
                          const Attributes& attributes) {
  onnx::NodeProto& node = *model_->mutable_graph()->add_node();
  node.set_op_type(type);
  node.set_name(fresh_name(type));
  node.add_output(node.name());
  for (const std::string& input : inputs) node.add_input(input);
  for (const auto& [name, numbers] : attributes) {
    onnx::AttributeProto& attribute = *node.add_attribute();
    attribute.set_name(name);
    if (name == "axes" || name == "pads") {
      attribute.set_type(onnx::AttributeProto::INTS);
      for (const std::int64_t number : numbers) attribute.add_ints(number);
    } else {
      attribute.set_type(onnx::AttributeProto::INT);
      attribute.set_i(numbers[0]);
    }
  }
  return node.name();
}

std::string OnnxGraph::to_integers(const std::string& value) {
  return op("Cast", {value}, {{"to", {onnx::TensorProto::INT64}}});
}

std::string OnnxGraph::serialise(const std::map<std::string, std::string>& metadata) {
  for (const auto& [key, value] : metadata) {
    onnx::StringStringEntryProto& entry = *model_->add_metadata_props();
    entry.set_key(key);
    entry.set_value(value);
  }
  return model_->SerializeAsString();
}

}  // namespace outflank
