#pragma once

#include <memory>

#include "alphabeta/baseline/baseline.h"
#include "engine/players/player.h"

namespace outflank::engine {

// The player `alphabeta`: a search over a hand-written evaluation, which results are quoted against.
std::unique_ptr<Player> baseline_player(alphabeta::BaselineOptions options, const Interrupt& interrupt);

}  // namespace outflank::engine
