#pragma once

#include "model/graph.h"
#include "model/pattern/patterns.h"

namespace outflank::model {

// PatternReader as tensor operations, for exported models: the embedding rows that the graph's board picks,
// [batch, view, pattern].
Graph::Value add_pattern_rows(Graph& graph, const PatternSet& set);

}  // namespace outflank::model
