#pragma once

// The budget picks the recipe: what a run's keys are unless its config names them.

#include <map>
#include <string>

#include "training/config/config.h"

namespace outflank::training {

// About how many games the config's limits allow a pattern network.
double expected_games(const RunConfig& config);

// The `model.*` keys for a new run. With a `start`, the network is no smaller than that one.
std::map<std::string, std::string> fitting_network(const RunConfig& config, const model::ModelOptions* start);

// The other keys, for a run of the config's network whose starting model had learned from `earlier_games`.
std::map<std::string, std::string> fitting_recipe(const RunConfig& config, double earlier_games);

}  // namespace outflank::training
