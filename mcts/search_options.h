#pragma once

#include <string>

#include "common/settings.h"
#include "mcts/node.h"

namespace outflank::mcts {

// Self-play's search: the config's `search` section.
struct SearchOptions {
  std::string type = "gumbel";
  int first_simulations = 8;
  int simulations = 16;
  TreeOptions tree = {.exploration = 0.7F, .fpu_reduction = 0.1F, .max_weight = 0.6F};
  bool reuse_tree = true;

  int considered_moves = 8;  // Gumbel's m
  float q_scale = 1;         // Gumbel's c_scale

  float noise_alpha = 1;       // Dirichlet alpha
  float noise_weight = 0.25F;  // Dirichlet epsilon
  int sampled_plies = 20;

  void declare(Settings& settings);
};

void declare_tree_options(Settings& settings, TreeOptions& options);

}  // namespace outflank::mcts
