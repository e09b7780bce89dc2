#pragma once

#include <string>

#include "model/weights.h"

namespace outflank {

// The bytes of an ONNX model with the input `board` and the outputs `policy` and `value`; see docs/export.md.
std::string to_onnx(const Weights& weights);

}  // namespace outflank
