#pragma once

#include <nlohmann/json_fwd.hpp>

#include "model/evaluator.h"

namespace outflank::report {

// The model against itself from each of its favourite openings, with the search's view of every position.
// The search is as deep as fits in about `seconds`, within bounds.
nlohmann::json sample_games(const model::Model& model, double seconds);

}  // namespace outflank::report
