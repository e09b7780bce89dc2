#pragma once

#include "common/settings.h"

namespace outflank::alphabeta {

// The constants of the selective search, which `outflank tune` can fit to a model. A sigma is a standard
// deviation of the network's measured error, so the defaults suit any model. declare() describes each.
struct Tuning {
  double static_sigmas = 0.55;
  double static_sigmas_per_ply = 0.12;
  double probcut_sigmas = 0.85;
  double probcut_sigmas_per_ply = 0;
  double probcut_depth = 4;
  double probcut_share = 0.4;
  double endgame_sigmas_per_ply = 0.15;
  double fail_low_factor = 1;
  double error_half_life = 6;
  double late_widening = 0;

  double reduction_scale = 0.75;
  double reduction_power = 0.4;
  double reduction_deficit = 0.4;
  double reduction_base = 0.35;
  double reduction_in_pv = 0.5;

  double solver_empties = 5;
  double solver_empties_per_ply = 0.67;
  double solver_most_empties = 11;

  double aspiration_discs = 1;
  int wipe_out_discs = 4;

  void declare(Settings& settings);
};

}  // namespace outflank::alphabeta
