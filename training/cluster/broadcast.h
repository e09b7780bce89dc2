#pragma once

// What the leader hands the other ranks at the start. All ranks make each call together.

#include <memory>

#include "common/ranks.h"
#include "model/weights.h"
#include "selfplay/replay.h"
#include "training/config/config.h"

namespace outflank::training {

void broadcast_config(RunConfig& config, Ranks& ranks);
void broadcast_window(selfplay::ReplayWindow& window, Ranks& ranks);

// Of a network whose options the other ranks do not know. It may be null.
void broadcast_weights(std::shared_ptr<const model::Weights>& weights, Ranks& ranks);

}  // namespace outflank::training
