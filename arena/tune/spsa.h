#pragma once

// Spall's simultaneous perturbation stochastic approximation (SPSA). A step nudges every parameter up or down
// at random, plays that player against its mirror image, and moves the parameters towards whichever did
// better.

#include <span>
#include <string>
#include <vector>

#include "common/random.h"

namespace outflank::arena {

struct Parameter {
  std::string name;
  double low = 0;
  double high = 0;
  bool is_whole = false;
};

// One for each parameter. Between steps, even a whole number's is a fraction.
using ParameterValues = std::vector<double>;

struct Perturbation {
  std::vector<int> signs;
  ParameterValues first;   // nudged by the signs
  ParameterValues second;  // and against them
};

Perturbation perturb(std::span<const Parameter> parameters, const ParameterValues& values, Random random);

// `lead` is the first player's over the second, summed over the step's games, each from -1 to 1. Steps shrink
// with the games before them, and not with those still to come, so a finished tuning can be extended.
ParameterValues after_step(std::span<const Parameter> parameters, ParameterValues values,
                           const Perturbation& perturbation, double lead, int earlier_games);

}  // namespace outflank::arena
