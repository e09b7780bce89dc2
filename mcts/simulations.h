#pragma once

#include <vector>

#include "mcts/tree.h"

namespace outflank::mcts {

// Simulations that share a batch. Each is in a tree of its own, or in a subtree that no other enters.
//
// They take each of the four steps together: select, expand, evaluate, back up. That fills the network's
// batch, and it also lets the processor overlap their walks through memory.
template <class Rules>
class Simulations {
 public:
  // `thread` names the trees' node pool to draw on.
  Simulations(const Game& game, const TreeOptions& options, int thread = 0)
      : batch_(game), options_(options), thread_(thread) {}

  // One simulation through `first`, whose visit the caller has counted, and whose child is not solved. It is
  // backed up as far as `top`; see back_up().
  void add(Tree<Rules>& tree, Edge first, const Node* top = nullptr) {
    trees_.push_back(&tree);
    edges_.push_back(first);
    tops_.push_back(top);
  }

  // A new root, which only needs evaluating.
  void add_root(const Tree<Rules>& tree) { add_leaf(tree, tree.root()); }

  // Runs what has been added, and returns how many positions needed the network.
  int run(model::Evaluator& evaluator) {
    start(evaluator);
    return finish(evaluator);
  }

  // The two halves of run(), between which a GPU works on the batch.
  void start(model::Evaluator& evaluator) {
    select_untried(edges_, options_);

    for (std::size_t index = 0; index < edges_.size(); ++index) {
      Node& leaf = trees_[index]->expand(edges_[index], thread_);
      if (!leaf.solved()) add_leaf(*trees_[index], leaf);
      backups_.push_back({&leaf, tops_[index], leaf.solved()});
    }

    if (batch_.size() > 0) evaluator.start(batch_);
  }

  int finish(model::Evaluator& evaluator) {
    if (batch_.size() > 0) evaluator.evaluate(batch_);
    for (int row = 0; row < batch_.size(); ++row)
      Tree<Rules>::set_evaluation(*unevaluated_[row], batch_, row);
    if (options_.policy_temperature != 1) {
      for (Node* const leaf : unevaluated_) soften_priors(*leaf, options_.policy_temperature);
    }

    back_up(backups_, options_);

    trees_.clear();
    edges_.clear();
    tops_.clear();
    unevaluated_.clear();
    backups_.clear();
    const int evaluated = batch_.size();
    batch_.clear();
    return evaluated;
  }

 private:
  void add_leaf(const Tree<Rules>& tree, Node& leaf) {
    unevaluated_.push_back(&leaf);
    batch_.add(tree.input(leaf));
  }

  model::Batch batch_;
  TreeOptions options_;
  int thread_;
  std::vector<Tree<Rules>*> trees_;
  std::vector<Edge> edges_;
  std::vector<const Node*> tops_;
  std::vector<Node*> unevaluated_;
  std::vector<PendingBackup> backups_;
};

}  // namespace outflank::mcts
