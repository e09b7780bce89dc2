#pragma once

#include "common/settings.h"

namespace outflank::alphabeta {

// The constants of the selective search, which `outflank tune` can fit to a model. A sigma is a standard
// deviation of the network's measured error, so the defaults suit any model. declare() describes each.
struct Tuning {
  double static_sigmas = 0.95;
  double static_sigmas_per_ply = 0.2;
  double probcut_sigmas = 0.5;
  double probcut_sigmas_per_ply = 0.02;
  double probcut_depth = 6;
  double probcut_share = 0.55;
  double endgame_sigmas_per_ply = 0.15;
  double fail_low_factor = 1.7;
  double error_half_life = 6;
  double late_widening = 0.17;

  double reduction_scale = 0.8;
  double reduction_power = 0.43;
  double reduction_deficit = 0.8;
  double reduction_base = 0.25;
  double reduction_in_pv = 0.5;

  double solver_empties = 5;
  double solver_empties_per_ply = 0.67;
  double solver_most_empties = 11;

  double parent_weight = 0.36;
  double depth_growth = 0.14;
  double aspiration_discs = 1;
  int wipe_out_discs = 4;

  void declare(Settings& settings);
};

}  // namespace outflank::alphabeta
