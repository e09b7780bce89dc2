#pragma once

#include "alphabeta/guide.h"
#include "model/evaluator.h"

namespace outflank::alphabeta {

// For SolverOptions: guides that search with a model, which must be of the game that is solved. Empty unless
// Searcher::serves() the model.
GuideFactory network_guides(const model::Model& model);

}  // namespace outflank::alphabeta
