#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "model/evaluator.h"
#include "report/run_data.h"

namespace outflank::report {

// The model against itself from each of its favourite openings, with the search's view of every position.
// The search is as deep as fits in about `seconds`, within bounds. `totals` are the run's with that model.
nlohmann::json sample_games(const model::Model& model, const Totals& totals, double seconds);

// The same for a run's newest checkpoint, unless the run has since left games of newer weights in its
// directory. Until its second save, a run's only checkpoint is the untrained one.
nlohmann::json newest_sample_games(const std::filesystem::path& directory, const model::Model& checkpoint,
                                   const Totals& totals, double seconds);

}  // namespace outflank::report
