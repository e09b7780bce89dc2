#pragma once

#include <string>

#include "training/run_state.h"

namespace outflank::training {

// Loads the MODEL that `start_from` names. Throws InputError unless it is for this game.
model::Weights load_starting_model(const std::string& path, const Game& game);

// Whether the model's tensors are those of this network, so that a run can go on from its weights.
bool has_network(const model::Weights& start, const model::ModelOptions& network);

// Gives a new run the model's weights if it has the run's network. Any other model becomes the run's teacher:
// it plays the first games, and the new network learns from its searches. That is distillation (Hinton et
// al., 2015), and the way that AlphaZero's successors move to a larger network.
void start_from(model::Weights start, RunState& state);

}  // namespace outflank::training
