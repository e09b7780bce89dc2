#include "mcts/search_options.h"

#include "common/settings.h"

namespace outflank::mcts {

void SearchOptions::declare(Settings& settings) {
  settings.choice("type", type, {"gumbel", "puct"}, "The rule at the root. Below it, both use PUCT.");
  settings.number("simulations", simulations, 2, 100'000, "Simulations a move at the end of the run.");
  settings.number("first_simulations", first_simulations, 0, 100'000,
                  "Simulations a move at the start, rising evenly from there. 0, or more than `simulations`, "
                  "keeps the number constant.");
  settings.number(
      "full_share", full_share, 0.01, 1,
      "Playout cap randomisation: the part of the moves that get those simulations, and teach the "
      "policy.");
  settings.number("fast_simulations", fast_simulations, 2, 100'000,
                  "Simulations for the other moves, which teach only the value.");
  declare_tree_options(settings, tree);
  settings.flag("reuse_tree", reuse_tree, "Keep the subtree of the move played.");
  settings.flag(
      "also_in_play", also_in_play,
      "The model plays and is rated with these options of the tree too, and not with those tuned for "
      "play.");
  settings.number("considered_moves", considered_moves, 2, 256,
                  "Gumbel: moves that enter sequential halving.");
  settings.number("q_scale", q_scale, 0, 100, "Gumbel: how much Q counts against the prior.");
  settings.number("noise_alpha", noise_alpha, 0.01, 100,
                  "PUCT: concentration of the root's Dirichlet noise.");
  settings.number("noise_weight", noise_weight, 0, 1, "PUCT: the noise's share of the root's priors.");
  settings.number("sampled_plies", sampled_plies, 0, 256,
                  "PUCT: plies at the start of a game whose moves are drawn in proportion to visits.");
}

SearchOptions SearchOptions::on_scale(const model::ValueScale& scale) const {
  SearchOptions scaled = *this;
  scaled.tree = tree.on_scale(scale);
  scaled.q_scale /= scale.steepness();
  return scaled;
}

std::map<std::string, std::string> SearchOptions::settings_for_play() const {
  if (!also_in_play) return {};
  TreeOptions own = tree;
  Settings settings;
  declare_tree_options(settings, own);
  std::map<std::string, std::string> values = settings.values();
  values["policy_temperature"] = "1";
  return values;
}

void declare_tree_options(Settings& settings, TreeOptions& options) {
  settings.number("exploration", options.exploration, 0, 100,
                  "PUCT's constant, with 20 discs on 8x8 as a value of 1.");
  settings.number("fpu_reduction", options.fpu_reduction, 0, 2,
                  "How much worse than its position an untried move is taken to be.");
  settings.number("max_weight", options.max_weight, 0, 1,
                  "The best move's share of a position's value; the rest is the mean by visits.");
  settings.flag("proofs", options.proofs,
                "Carry exact results up the tree, and search no further below them.");
}

}  // namespace outflank::mcts
