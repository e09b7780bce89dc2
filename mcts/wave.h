#pragma once

// How one position fills batches and threads. A search for play goes in waves. A wave's simulations are dealt
// down from the root by the PUCT rule, on values as they stand, until the shares are small. Each share then
// searches its own subtree, alongside the others and with no lock, and the nodes above are refreshed at the
// end. Nothing depends on timing, so any number of threads gives the same tree.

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
  // The root must not be solved.
  void deal(Node& root, int simulations, const TreeOptions& options);

  [[nodiscard]] const std::vector<SubtreeTask>& tasks() const { return tasks_; }

  // Call when every share has been searched.
  void collect(const TreeOptions& options);

 private:
  void deal_from(Node& node, int simulations, int largest_task, const TreeOptions& options);

  std::vector<SubtreeTask> tasks_;
  std::vector<Node*> dealers_;  // the nodes above the shares, children before parents
  std::vector<float> before_;   // a stack of edges' visits from before the deal
};

}  // namespace outflank::mcts
