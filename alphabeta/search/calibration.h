#pragma once

#include <array>
#include <vector>

#include "model/pattern/quantised.h"

namespace outflank::alphabeta {

// What alpha-beta needs to know about a network. Values are in units of kDisc.
struct Calibration {
  static constexpr int kPhases = 6;  // equal parts of the game
  static constexpr int kSampleDepth = 3;

  std::vector<int>
      value_scales;     // by the empty squares: the margin that one unit of the value head stands for
  int logit_scale = 0;  // what a move loses, on average, for each nat by which its logit trails the best
  // The standard deviation of a search to kSampleDepth from the network's own estimate.
  std::array<int, kPhases> deviations{};
};

// Measures a pattern network on a few dozen games of its own, in a few hundredths of a second. The games are
// always the same, and so is the result.
Calibration calibrate(const model::Model& model);

}  // namespace outflank::alphabeta
