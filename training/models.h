#pragma once

#include "model/weights.h"
#include "training/config/config.h"

namespace outflank::training {

// The model that the config's `start_from` names, which must be of the config's game and network.
model::Weights load_starting_weights(const RunConfig& config);

}  // namespace outflank::training
