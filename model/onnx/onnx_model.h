#pragma once

#include <filesystem>
#include <optional>

#include "model/evaluator.h"

namespace outflank::model {

// Any ONNX file with an exported model's input and outputs, which ONNX Runtime runs on the CPU. `game` is for
// a file that does not name its own. Throws InputError, also in a build without ONNX Runtime.
Model load_onnx(const std::filesystem::path& file, const std::optional<Game>& game);

}  // namespace outflank::model
