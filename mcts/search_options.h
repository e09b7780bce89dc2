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
  float full_share = 1;
  int fast_simulations = 6;
  TreeOptions tree = {.exploration = 0.7F, .fpu_reduction = 0.1F, .max_weight = 0.6F};
  bool reuse_tree = true;
  bool also_in_play = false;

  int considered_moves = 8;  // Gumbel's m
  float q_scale = 1;         // Gumbel's c_scale

  float noise_alpha = 1;       // Dirichlet alpha
  float noise_weight = 0.25F;  // Dirichlet epsilon
  int sampled_plies = 20;

  void declare(Settings& settings);

  // See TreeOptions::on_scale().
  [[nodiscard]] SearchOptions on_scale(const model::ValueScale& scale) const;

  // What a model that is trained with these should hold as its Model::search_settings.
  [[nodiscard]] std::map<std::string, std::string> settings_for_play() const;
};

void declare_tree_options(Settings& settings, TreeOptions& options);

}  // namespace outflank::mcts
