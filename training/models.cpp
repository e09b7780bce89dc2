#include "training/models.h"

#include <fmt/core.h>

#include "common/error.h"
#include "model/load.h"

namespace outflank::training {

model::Weights load_starting_weights(const RunConfig& config) {
  try {
    model::Weights weights = model::load_weights(config.start_from);
    RunConfig theirs = config;
    theirs.game = weights.game;
    theirs.model = weights.options;
    const std::string conflicts = config.conflicts_with(theirs.values());
    if (!conflicts.empty()) throw InputError(fmt::format("{} has {}", config.start_from, conflicts));
    return weights;
  } catch (const InputError& error) {
    throw InputError(fmt::format("start_from: {}", error.what()));
  }
}

}  // namespace outflank::training
