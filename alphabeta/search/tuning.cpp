#include "alphabeta/search/tuning.h"

namespace outflank::alphabeta {

void Tuning::declare(Settings& settings) {
  settings.number("static_sigmas", static_sigmas, 0, 10,
                  "A node is cut off if the network's estimate is this far outside the window");
  settings.number("static_sigmas_per_ply", static_sigmas_per_ply, 0, 2,
                  "And this much more for each ply of depth");
  settings.number("probcut_sigmas", probcut_sigmas, 0, 10,
                  "A node is cut off if a shallow search lands this far outside the window");
  settings.number("probcut_sigmas_per_ply", probcut_sigmas_per_ply, 0, 2,
                  "And this much more for each ply of depth");
  settings.number("probcut_depth", probcut_depth, 2, 80, "The least depth that has such a search");
  settings.number("probcut_share", probcut_share, 0, 0.9, "Its depth, as a part of the node's");
  settings.number("endgame_sigmas_per_ply", endgame_sigmas_per_ply, 0, 2,
                  "Added to both margins for each ply of depth beyond the end of the game");
  settings.number("fail_low_factor", fail_low_factor, 0.1, 10,
                  "The margins below the window, over those above it");
  settings.number("late_widening", late_widening, -2, 2,
                  "Sigma is multiplied by e to this power at the end of the game, and divided at its start");
  settings.number("error_half_life", error_half_life, 0.5, 100,
                  "The plies of search that halve the error's variance");

  settings.number(
      "reduction_scale", reduction_scale, 0, 5,
      "Plies by which a later move is reduced, for each sigma that the policy expects it to lose");
  settings.number("reduction_power", reduction_power, 0, 1, "Reductions grow as the depth to this power");
  settings.number("reduction_deficit", reduction_deficit, 0, 5,
                  "How much of the estimate's distance below alpha counts as a loss");
  settings.number("reduction_base", reduction_base, -5, 5,
                  "Sigmas that are added to every later move's loss");
  settings.number("reduction_in_pv", reduction_in_pv, 0, 1,
                  "The part of a reduction that is made on the main line");

  settings.number("solver_empties", solver_empties, 0, 14,
                  "The solver takes over a node with this many empties");
  settings.number("solver_empties_per_ply", solver_empties_per_ply, 0, 2,
                  "And this many more for each ply of depth");
  settings.number("solver_most_empties", solver_most_empties, 0, 14, "But never more than this");

  settings.number("parent_weight", parent_weight, 0, 1,
                  "The part of a leaf's value that is its parent's estimate");
  settings.number("depth_growth", depth_growth, 0, 1,
                  "An iteration is deeper than the last by one ply, and this part of its depth");
  settings.number("aspiration_discs", aspiration_discs, 0.125, 64,
                  "Half the width of the root's first window");
  settings.number("wipe_out_discs", wipe_out_discs, 0, 12,
                  "At a node where a side has this few discs, an exact search looks for a wipe-out");
}

}  // namespace outflank::alphabeta
