#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "common/tensor_file.h"

namespace onnx {
class ModelProto;
}

namespace outflank {

// Builds an ONNX model of operator set 17. Values are known by the names that these methods return.
class OnnxGraph {
 public:
  using Ints = std::vector<std::int64_t>;
  // The attributes `axes` and `pads` are lists; any other is its first number.
  using Attributes = std::map<std::string, Ints>;

  OnnxGraph();
  OnnxGraph(const OnnxGraph&) = delete;
  OnnxGraph& operator=(const OnnxGraph&) = delete;
  ~OnnxGraph();

  // Float32, with a free batch size before `shape`.
  std::string input(const std::string& name, const Ints& shape);
  void output(const std::string& name, const Ints& shape, const std::string& value);

  std::string constant(const Tensor& tensor);
  std::string scalar(float value);
  std::string integers(const Ints& values, const Ints& shape);
  std::string list(const Ints& values) { return integers(values, {std::ssize(values)}); }

  std::string op(const std::string& type, const std::vector<std::string>& inputs,
                 const Attributes& attributes = {});
  std::string to_integers(const std::string& value);

  std::string serialise(const std::map<std::string, std::string>& metadata);

 private:
  std::string fresh_name(const std::string& stem) { return stem + "_" + std::to_string(names_++); }

  std::unique_ptr<onnx::ModelProto> model_;
  int names_ = 0;
};

}  // namespace outflank
