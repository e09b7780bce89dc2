#pragma once

// The weights that a MODEL stands for: a run directory, a checkpoint or an export. The run may be live, and
// pruning its checkpoints.

#include <filesystem>
#include <vector>

#include "model/weights.h"
#include "training/config/config.h"

namespace outflank::training {

struct KeptWeights {
  std::filesystem::path path;
  model::Weights weights;
};

// A run's newest. These throw InputError.
model::Weights load_weights(const std::filesystem::path& model);

// All that a run keeps, oldest first.
std::vector<KeptWeights> load_kept_weights(const std::filesystem::path& model);

// The model that the config's `start_from` names, which must be of the config's game and network.
model::Weights load_starting_weights(const RunConfig& config);

}  // namespace outflank::training
