#pragma once

#include <string>

#include "training/run_state.h"

namespace outflank::training {

// Loads the MODEL that `start_from` names. Throws InputError unless it is for this game.
model::Weights load_starting_model(const std::string& path, const Game& game);

// Whether this network can compute all that the model does, so that a run can go on from its weights.
bool can_hold(const model::ModelOptions& network, const model::Weights& start);

// The self-play games that a model has learned from. One that does not say is taken to have had many.
double games_behind(const model::Weights& start);

// Gives a new run the model's weights, grown to the run's network if that can hold them. Any other model
// becomes the run's teacher: it plays the first games, and the new network learns from its searches. That is
// distillation (Hinton et al., 2015).
void start_from(model::Weights start, RunState& state);

// Evaluators of the model whose values are on another scale.
model::EvaluatorFactory evaluators_on_scale(const model::Model& model, const model::ValueScale& scale);

}  // namespace outflank::training
