#pragma once

#include <string>
#include <vector>

#include "engine/players/player_spec.h"

namespace outflank::cli {

// Short names for a table, no two alike. A model is as much of its path as sets it apart, "@STEPS" if several
// checkpoints of its run take part, and those of its options that differ between the models.
std::vector<std::string> short_names(const std::vector<engine::PlayerSpec>& players);

}  // namespace outflank::cli
