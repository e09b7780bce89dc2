#pragma once

// Networks for other programs to run; see docs/export.md.

#include <string>

#include "model/graph.h"
#include "model/weights.h"

namespace outflank::model {

Graph inference_graph(const Weights& weights);

// The bytes of a file.
std::string to_onnx(const Graph& graph);
std::string to_torchscript(const Graph& graph);

}  // namespace outflank::model
