// AlphaZero's root rule (Silver et al., 2018). The priors become (1 - epsilon) P + epsilon Dir(alpha), and
// the policy target is the visit counts. The first plies are sampled in proportion to them (temperature 1),
// and later ones take the most visited move.

#include <algorithm>
#include <limits>
#include <vector>

#include "mcts/root_rule.h"

namespace outflank::mcts {
namespace {

class PuctRule final : public RootRule {
 public:
  explicit PuctRule(SearchOptions options) : options_(std::move(options)) {}

  void begin(Node& root, int /*simulations*/, Random& random) override {
    noise_.resize(root.edge_count);
    float sum = 0;
    for (float& draw : noise_) {
      draw = std::max(random.gamma(options_.noise_alpha), std::numeric_limits<float>::min());
      sum += draw;
    }
    for (int index = 0; index < root.edge_count; ++index) {
      float& prior = root.priors()[index];
      prior += options_.noise_weight * (noise_[index] / sum - prior);
    }
  }

  // A settled edge goes on collecting visits here, since they are the policy target.
  int next(const Node& root) override { return puct_edge(root, options_.tree, true); }

  int finish(const Node& root, int ply, Random& random, std::span<float> policy) override {
    const std::span<const float> visits = root.edge_visits();
    std::ranges::transform(visits, policy.begin(), [&](float count) { return count / root.visits; });
    if (ply >= options_.sampled_plies)
      return static_cast<int>(std::ranges::max_element(visits) - visits.begin());
    int edge = 0;
    for (auto visit = static_cast<float>(random.below(static_cast<int>(root.visits))); visit >= visits[edge];
         ++edge)
      visit -= visits[edge];
    return edge;
  }

 private:
  SearchOptions options_;
  std::vector<float> noise_;
};

}  // namespace

std::unique_ptr<RootRule> make_puct_rule(const SearchOptions& options) {
  return std::make_unique<PuctRule>(options);
}

}  // namespace outflank::mcts
