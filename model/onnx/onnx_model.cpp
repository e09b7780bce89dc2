#include "model/onnx/onnx_model.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <onnxruntime_cxx_api.h>

#include <algorithm>
#include <array>
#include <memory>

#include "common/error.h"
#include "model/exported_io.h"

namespace outflank::model {
namespace {

// ONNX Runtime's messages run over several lines.
std::string on_one_line(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return text;
}

// Threads share a session, and each runs it on itself alone, as with every other evaluator.
class OnnxNetwork {
 public:
  explicit OnnxNetwork(const std::filesystem::path& file) {
    environment_.DisableTelemetryEvents();
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(1).DisableMemPattern();  // it would keep a plan for each batch size
    session_ = Ort::Session(environment_, file.c_str(), options);
    if (session_.GetInputCount() != 1) throw InputError("it must have one input, the board");
    const Ort::AllocatorWithDefaultOptions allocator;
    input_ = session_.GetInputNameAllocated(0, allocator).get();
    for (std::size_t i = 0; i < session_.GetOutputCount(); ++i)
      outputs_.emplace_back(session_.GetOutputNameAllocated(i, allocator).get());
    if (std::ranges::count(outputs_, "policy") > 0 && std::ranges::count(outputs_, "value") > 0)
      outputs_ = {"policy", "value"};
    if (outputs_.size() != 2) throw InputError("it must have two outputs, the policy and the value");
  }

  [[nodiscard]] std::map<std::string, std::string> metadata() const {
    const Ort::AllocatorWithDefaultOptions allocator;
    const Ort::ModelMetadata entries = session_.GetModelMetadata();
    std::map<std::string, std::string> texts;
    for (const Ort::AllocatedStringPtr& key : entries.GetCustomMetadataMapKeysAllocated(allocator))
      texts[key.get()] = entries.LookupCustomMetadataMapAllocated(key.get(), allocator).get();
    return texts;
  }

  OutsideOutputs forward(Tensor& boards) {
    const Ort::Value input = Ort::Value::CreateTensor(
        Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeCPU), boards.as().data(), boards.as().size(),
        boards.shape.data(), boards.shape.size());
    const char* const input_name = input_.c_str();
    const std::array output_names = {outputs_[0].c_str(), outputs_[1].c_str()};
    try {
      const std::vector<Ort::Value> outputs = session_.Run(Ort::RunOptions(nullptr), &input_name, &input, 1,
                                                           output_names.data(), output_names.size());
      return {copy_of("policy", outputs[0]), copy_of("value", outputs[1])};
    } catch (const Ort::Exception& error) {
      throw InputError(fmt::format(
          "it fails on a board of the shape [{}]{}: {}", fmt::join(boards.shape, ", "),
          boards.shape[0] > 1 ? " (the batch must be a dynamic axis)" : "", on_one_line(error.what())));
    }
  }

 private:
  static Tensor copy_of(const char* name, const Ort::Value& output) {
    if (!output.IsTensor() ||
        output.GetTensorTypeAndShapeInfo().GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT)
      throw InputError(fmt::format("the {} must be a tensor of float32", name));
    Tensor copy = Tensor::zeros(output.GetTensorTypeAndShapeInfo().GetShape());
    std::copy_n(output.GetTensorData<float>(), copy.as().size(), copy.as().data());
    return copy;
  }

  Ort::Env environment_{ORT_LOGGING_LEVEL_FATAL, "outflank"};  // its errors come as exceptions too
  Ort::Session session_{nullptr};
  std::string input_;
  std::vector<std::string> outputs_;  // the policy's name and the value's
};

std::shared_ptr<OnnxNetwork> open_network(const std::filesystem::path& file) {
  try {
    return std::make_shared<OnnxNetwork>(file);
  } catch (const std::exception& error) {
    throw InputError(
        fmt::format("{} is not a usable ONNX model: {}", file.string(), on_one_line(error.what())));
  }
}

}  // namespace

Model load_onnx(const std::filesystem::path& file, const std::optional<Game>& game) {
  const std::shared_ptr<OnnxNetwork> network = open_network(file);
  return outside_model(file.string(), network->metadata(), game,
                       [network](Tensor& boards) { return network->forward(boards); });
}

}  // namespace outflank::model
