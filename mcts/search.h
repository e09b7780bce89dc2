#pragma once

#include "mcts/root_rule.h"
#include "mcts/simulations.h"

namespace outflank::mcts {

// One game's MCTS in self-play. It pauses after starting each simulation and owns no thread, so that a worker
// can take one from each of many games for a batch:
//
//   search.begin(state, budget);
//   while (search.add_simulation(simulations, random)) simulations.run(evaluator);
//   search.finish(...);
template <class Rules>
class Search {
 public:
  struct Result {
    int move;
    Values value;  // of that move
  };

  Search(const Rules& rules, const model::ValueScale& scale, const SearchOptions& options,
         bool seeks_wipe_outs = false)
      : tree_(rules, scale),
        rule_(options.type == "puct" ? make_puct_rule(options) : make_gumbel_rule(options.on_scale(scale))),
        reuse_tree_(options.reuse_tree) {
    if (!seeks_wipe_outs) tree_.ignore_wipe_outs();
  }

  void forget() { tree_.clear(); }

  // The game must not be over.
  void begin(const typename Rules::State& state, int budget) {
    root_is_new_ = !tree_.set_root(state, reuse_tree_ ? 1 : 0);
    budget_ = state.is_mid_move() ? std::max(2, budget / 3) : budget;  // a yes or no needs less
    if (tree_.root().edge_count == 1) budget_ = 1;                     // and a forced move only a value
    spent_ = 0;
  }

  // False, with nothing added, when the search is complete.
  bool add_simulation(Simulations<Rules>& simulations, Random& random) {
    Node& root = tree_.root();
    if (std::exchange(root_is_new_, false)) {
      simulations.add_root(tree_);
      return true;
    }
    if (spent_ == 0) rule_->begin(root, budget_, random);
    while (spent_ < budget_) {
      ++spent_;
      const int edge = rule_->next(root);
      root.visit(edge);
      if (root.status()[edge] == EdgeStatus::kSettled) continue;  // its value is known already
      simulations.add(tree_, {&root, edge});
      return true;
    }
    return false;
  }

  // Writes the policy target, an entry for each legal move from the lowest.
  Result finish(int ply, Random& random, std::span<float> policy) {
    const Node& root = tree_.root();
    const int edge = rule_->finish(root, ply, random, policy);
    return {tree_.move(root, edge), root.children()[edge]->values()};
  }

  [[nodiscard]] const Node& root() const { return tree_.root(); }
  [[nodiscard]] int move(int edge) const { return tree_.move(root(), edge); }

 private:
  Tree<Rules> tree_;
  std::unique_ptr<RootRule> rule_;
  bool reuse_tree_;
  bool root_is_new_ = false;
  int budget_ = 0;
  int spent_ = 0;
};

}  // namespace outflank::mcts
