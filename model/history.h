#pragma once

// What a model's metadata says of its training.

#include <cstdint>
#include <optional>

#include "model/weights.h"

namespace outflank::model {

// The self-play games behind it, those of the model that its run started from included, if it says.
std::optional<double> games_learned_from(const Weights& weights);

// A run notes the first when it starts from a model, and the second at each save.
void note_earlier_games(Weights& weights, double games);
void note_own_games(Weights& weights, std::int64_t games);

// Stores the scale's gains with the weights, or removes them if it has none. They hold only until the weights
// change.
void note_scale(Weights& weights, const ValueScale& scale);

}  // namespace outflank::model
