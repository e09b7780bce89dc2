#pragma once

#include <memory>

#include "alphabeta/guide.h"
#include "model/evaluator.h"

namespace outflank::alphabeta {

struct SearchContext;

// For SolverOptions: guides that search with a model, which must be of the game that is solved. Empty unless
// Searcher::serves() the model.
GuideFactory network_guides(const model::Model& model);

// Guides that draw on a search's table, and so on all that it has found.
GuideFactory network_guides(const std::shared_ptr<SearchContext>& context);

}  // namespace outflank::alphabeta
