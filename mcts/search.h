#pragma once

#include "mcts/root_rule.h"
#include "mcts/tree.h"

namespace outflank {

// One game's search for training. It pauses whenever it needs a leaf evaluated and owns no thread, so that a
// worker can take one leaf from each of many games for a batch:
//
//   search.begin(state, simulations);
//   while (search.add_leaf(batch, random)) { evaluator.evaluate(batch); search.take_evaluation(batch); }
//   search.finish(...);
template <class Rules>
class Search {
 public:
  struct Result {
    int move;
    Values value;  // of that move
  };

  Search(const Rules& rules, const Outcome& outcome, const SearchOptions& options)
      : tree_(rules, outcome, options.tree),
        rule_(options.type == "puct" ? make_puct_rule(options) : make_gumbel_rule(options)),
        reuse_tree_(options.reuse_tree) {}

  void forget() { tree_.clear(); }

  // The game must not be over.
  void begin(const typename Rules::State& state, int simulations) {
    leaf_ = tree_.set_root(state, reuse_tree_ ? 1 : 0);
    budget_ = tree_.root().edge_count == 1 ? 1 : simulations;  // a forced move needs only a value
    spent_ = 0;
  }

  // Searches until a position needs the network, and adds it to the batch. False when the search is complete.
  bool add_leaf(Batch& batch, Random& random) {
    while (leaf_ == nullptr && spent_ < budget_) simulate(random);
    if (leaf_ == nullptr) return false;
    row_ = batch.add(tree_.planes(*leaf_));
    return true;
  }

  void take_evaluation(Batch& batch) {
    tree_.set_evaluation(*leaf_, batch, row_);
    back_up(*leaf_, tree_.options());
    leaf_ = nullptr;
  }

  // Writes the policy target, an entry for each legal move from the lowest.
  Result finish(int ply, Random& random, std::span<float> policy) {
    const Edge& chosen = rule_->finish(tree_.root(), ply, random, policy);
    return {chosen.move, chosen.value};
  }

  [[nodiscard]] const Node& root() const { return tree_.root(); }

 private:
  void simulate(Random& random) {
    Node& root = tree_.root();
    if (spent_++ == 0) rule_->begin(root, budget_, random);
    Edge& edge = rule_->next(root);
    root.visit(edge);
    if (edge.settled) return;
    Node& leaf = tree_.descend(root, edge);
    if (leaf.solved()) {
      back_up(leaf, tree_.options());
    } else {
      leaf_ = &leaf;
    }
  }

  Tree<Rules> tree_;
  std::unique_ptr<RootRule> rule_;
  bool reuse_tree_;
  int budget_ = 0;
  int spent_ = 0;
  Node* leaf_ = nullptr;  // the one that waits for the network
  int row_ = 0;
};

}  // namespace outflank
