#pragma once

// Batched, parallel MCTS on one position, without virtual loss or locks. The search goes in waves. A wave's
// simulations are distributed down from the root by PUCT, on the values as they stand, into tasks for
// disjoint subtrees. Threads search those independently, and the nodes above are refreshed at the end.
// Nothing depends on timing, so any number of threads gives the same tree.

#include <vector>

#include "mcts/node.h"

namespace outflank::mcts {

// Simulations to run below one edge. The edge's visits already count them.
struct SubtreeTask {
  Edge edge;
  int simulations;
};

class Wave {
 public:
  // Splits `simulations` into tasks. The root must not be solved.
  void distribute(Node& root, int simulations, const TreeOptions& options);

  [[nodiscard]] const std::vector<SubtreeTask>& tasks() const { return tasks_; }

  // Backs the results up to the root. Call it when every task is done.
  void collect(const TreeOptions& options);

 private:
  void distribute_from(Node& node, int simulations, int largest_task, const TreeOptions& options);

  std::vector<SubtreeTask> tasks_;
  std::vector<Node*> interior_;  // the nodes above the tasks, children before parents
  std::vector<float> before_;    // a stack of edges' visits from before the wave
};

}  // namespace outflank::mcts
