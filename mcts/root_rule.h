#pragma once

#include <memory>
#include <span>

#include "common/random.h"
#include "mcts/search_options.h"

namespace outflank::mcts {

// What differs between Gumbel AlphaZero and AlphaZero: exploration at the root, the choice of the move to
// play, and the policy target.
class RootRule {
 public:
  virtual ~RootRule() = default;

  // Begins a move, with fresh noise. The root has been evaluated, and may have visits from the move before.
  virtual void begin(Node& root, int simulations, Random& random) = 0;

  // The edge for the next simulation. It may be a settled one.
  virtual int next(const Node& root) = 0;

  // Writes the policy target, an entry for each edge, and returns the edge to play.
  virtual int finish(const Node& root, int ply, Random& random, std::span<float> policy) = 0;
};

std::unique_ptr<RootRule> make_gumbel_rule(const SearchOptions& options);
std::unique_ptr<RootRule> make_puct_rule(const SearchOptions& options);

}  // namespace outflank::mcts
