#pragma once

// How much of the tree a selective search leaves out. Margins are multiples of the network's own measured
// error, so the same constants suit any model. Values are in units of kDisc.

#include <algorithm>
#include <vector>

#include "alphabeta/search/calibration.h"
#include "alphabeta/search/tuning.h"

namespace outflank::alphabeta {

inline constexpr int kMaxDepth = 80;

// The rules for the nodes with one number of empty squares and one depth.
struct NodePruning {
  static constexpr int kWhole = 1 << 16;

  struct Margins {
    int above = 0;
    int below = 0;
  };

  // Buro's ProbCut: a node is cut off if a shallow search lands this far outside the window. The network's
  // own estimate is the shallowest.
  Margins static_margins;
  int probcut_depth = 0;  // 0 if the node is too shallow to have such a search
  Margins probcut_margins;

  bool solve = false;  // the exact solver is cheaper than searching on

  int reduction_rate = 0;  // plies for each unit of loss, in parts of kWhole
  int reduction_base = 0;
  int deficit_rate = 0;

  // A late-move reduction, in parts of kWhole, for a move that the policy expects to lose `loss` at a node
  // whose estimate is `deficit` below alpha.
  [[nodiscard]] std::int64_t reduction(int loss, int deficit) const {
    return std::max<std::int64_t>(
        0, std::int64_t{reduction_rate} * loss + std::int64_t{deficit_rate} * deficit + reduction_base);
  }
};

// A depth may be more than it takes to reach the end of the game. What is left over widens the search: it
// raises ProbCut's confidence and makes up for reductions, so that iterative deepening runs on smoothly from
// the midgame through a selective endgame search.
class Pruning {
 public:
  Pruning(const Tuning& tuning, const Calibration& calibration, int squares);

  [[nodiscard]] const Tuning& tuning() const { return tuning_; }

  [[nodiscard]] const NodePruning& at(int empties, int depth) const {
    return nodes_[empties * (kMaxDepth + 1) + depth];
  }

  // The least depth at which the main line ends in the solver.
  static int depth_to_end(int empties);

  // How sure ProbCut must be of a cut, in percent.
  [[nodiscard]] int confidence(int empties, int depth) const;

 private:
  Tuning tuning_;
  std::vector<NodePruning> nodes_;
};

}  // namespace outflank::alphabeta
