#pragma once

#include <memory>

#include "engine/players/player_kind.h"

namespace outflank::engine {

// A model under Monte Carlo tree search. The games in its slots share the network's batches.
std::unique_ptr<Player> mcts_player(const model::Model& model, const mcts::PlayOptions& options,
                                    const PlayerContext& context);

}  // namespace outflank::engine
