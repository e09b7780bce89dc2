// Stands in for onnx_model.cpp in a build without ONNX Runtime.

#include "common/error.h"
#include "model/onnx/onnx_model.h"

namespace outflank::model {

Model load_onnx(const std::filesystem::path& file, const std::optional<Game>& /*game*/) {
  throw InputError(file.string() +
                   " is ONNX, which needs ONNX Runtime, and this build has none (docs/building.md)");
}

}  // namespace outflank::model
