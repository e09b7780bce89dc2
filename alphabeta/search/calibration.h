#pragma once

#include <array>
#include <memory>

#include "model/pattern/quantised.h"

namespace outflank::alphabeta {

// What alpha-beta needs to know about a network. Values are in units of kDisc.
struct Calibration {
  static constexpr int kPhases = 6;  // equal parts of the game
  static constexpr int kSampleDepth = 3;

  int value_scale = 0;  // the margin that a value of 1 stands for, before the tanh
  int logit_scale = 0;  // what a move loses, on average, for each nat by which its logit trails the best
  // The standard deviation of a search to kSampleDepth from the network's own estimate.
  std::array<int, kPhases> deviations{};
};

// Measures a network on a few dozen games of its own, in a few hundredths of a second. The games are always
// the same, and so is the result. `margin_weight` is that of its value targets.
Calibration calibrate(const std::shared_ptr<const model::QuantisedNetwork>& network, float margin_weight);

}  // namespace outflank::alphabeta
