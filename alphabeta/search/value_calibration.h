#pragma once

#include "model/evaluator.h"

namespace outflank::alphabeta {

// The scale on which a model's values are true discs: its own, with gains for each phase.
//
// Self-play makes a linear value true of the network's own games. But where one side is the better player, a
// lead that the network can see comes with more that it cannot, and a network that learned through a tanh
// sees all leads as too small. So it plays a few hundred quick games between a stronger and a weaker search.
// The solver scores their late positions, and each earlier phase is fitted to a search that reaches the next.
//
// That takes up to a second, and always gives the same result. It is skipped for a model that has brought its
// gains, as finished runs and exports do, for one that has hardly been trained or is not one of Outflank's
// own networks, and for a game without a solver.
model::ValueScale true_scale(const model::Model& model);

}  // namespace outflank::alphabeta
