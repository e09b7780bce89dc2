#pragma once

#include "model/architecture.h"

namespace outflank::model {

// AlphaZero's residual tower (Silver et al., 2017), with KataGo's global pooling (Wu, 2019): the mean of each
// channel over the board biases the channels of every second block, and feeds the value head.
const Architecture& resnet_architecture();

}  // namespace outflank::model
