#include "mcts/search_options.h"

#include "common/settings.h"

namespace outflank::mcts {

void SearchOptions::declare(Settings& settings) {
  settings.choice("type", type, {"gumbel", "puct"}, "The rule at the root. Below it, both use PUCT.");
  settings.number("simulations", simulations, 2, 100'000, "Simulations a move at the end of the run.");
  settings.number("first_simulations", first_simulations, 0, 100'000,
                  "Simulations a move at the start, rising evenly from there. 0, or more than `simulations`, "
                  "keeps the number constant.");
  declare_tree_options(settings, tree);
  settings.flag("reuse_tree", reuse_tree, "Keep the subtree of the move played.");
  settings.number("considered_moves", considered_moves, 2, 256,
                  "Gumbel: moves that enter sequential halving.");
  settings.number("q_scale", q_scale, 0, 100, "Gumbel: how much Q counts against the prior.");
  settings.number("noise_alpha", noise_alpha, 0.01, 100,
                  "PUCT: concentration of the root's Dirichlet noise.");
  settings.number("noise_weight", noise_weight, 0, 1, "PUCT: the noise's share of the root's priors.");
  settings.number("sampled_plies", sampled_plies, 0, 256,
                  "PUCT: plies at the start of a game whose moves are drawn in proportion to visits.");
}

void declare_tree_options(Settings& settings, TreeOptions& options) {
  settings.number("exploration", options.exploration, 0, 100, "PUCT's constant, for values from -1 to 1.");
  settings.number("fpu_reduction", options.fpu_reduction, 0, 2,
                  "How much worse than its position an untried move is taken to be.");
  settings.number("max_weight", options.max_weight, 0, 1,
                  "The best move's share of a position's value; the rest is the mean by visits.");
}

}  // namespace outflank::mcts
