#include "mcts/gumbel.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "mcts/root_rule.h"
#include "model/softmax.h"

namespace outflank::mcts {
namespace {

constexpr float kLeastPrior = 1e-12F;

float logit(const Node& root, int edge) { return std::log(std::max(root.priors()[edge], kLeastPrior)); }

float completed_q(const Node& root, int edge, float untried) {
  return root.status()[edge] == EdgeStatus::kUntried ? untried : root.q()[edge];
}

// Draws moves without replacement by the Gumbel-top-k trick, then halves them until the best is left.
class GumbelRule final : public RootRule {
 public:
  explicit GumbelRule(const SearchOptions& options)
      : most_considered_(options.considered_moves), q_scale_(options.q_scale) {}

  void begin(Node& root, int simulations, Random& random) override {
    candidates_.clear();
    for (int edge = 0; edge < root.edge_count; ++edge) {
      const float noisy_logit = logit(root, edge) + random.gumbel();
      candidates_.push_back({edge, noisy_logit, noisy_logit});
    }
    simulations_ = simulations;
    considered_ = std::min({most_considered_, static_cast<int>(root.edge_count), simulations});
    begin_phase(considered_);
  }

  int next(const Node& root) override {
    if (turn_ == phase_length_) {
      score_candidates(root);
      begin_phase(std::max<int>(std::min(2, considered_), static_cast<int>(candidates_.size() + 1) / 2));
    }
    return candidates_[turn_++ % candidates_.size()].edge;
  }

  int finish(const Node& root, int /*ply*/, Random& /*random*/, std::span<float> policy) override {
    improved_policy(root, q_scale_, policy);
    score_candidates(root);
    return std::ranges::max_element(candidates_, {}, &Candidate::score)->edge;
  }

 private:
  struct Candidate {
    int edge;
    float noisy_logit;
    float score;
  };

  void score_candidates(const Node& root) {
    const float factor = sigma_factor(root, q_scale_);
    const float untried = mixed_value(root);
    for (Candidate& candidate : candidates_) {
      candidate.score = candidate.noisy_logit + factor * completed_q(root, candidate.edge, untried);
    }
  }

  void begin_phase(int remaining) {
    std::ranges::sort(candidates_, std::ranges::greater(), &Candidate::score);
    candidates_.resize(remaining);
    phase_length_ = remaining * visits_per_phase(simulations_, considered_, remaining);
    turn_ = 0;
  }

  int most_considered_;
  float q_scale_;
  int simulations_ = 0;
  int considered_ = 0;
  int phase_length_ = 0;
  int turn_ = 0;
  std::vector<Candidate> candidates_;
};

}  // namespace

float mixed_value(const Node& root) {
  float priors = 0;
  float weighted = 0;
  for (int edge = 0; edge < root.edge_count; ++edge) {
    const float prior =
        root.status()[edge] == EdgeStatus::kUntried ? 0 : std::max(root.priors()[edge], kLeastPrior);
    priors += prior;
    weighted += prior * root.q()[edge];
  }
  return (root.estimate + (priors > 0 ? root.visits * weighted / priors : 0)) / (1 + root.visits);
}

float sigma_factor(const Node& root, float q_scale) {
  return (50 + std::ranges::max(root.edge_visits())) * q_scale;
}

void improved_policy(const Node& root, float q_scale, std::span<float> policy) {
  const float factor = sigma_factor(root, q_scale);
  const float untried = mixed_value(root);
  for (int edge = 0; edge < root.edge_count; ++edge)
    policy[edge] = logit(root, edge) + factor * completed_q(root, edge, untried);
  model::softmax(policy);
}

int visits_per_phase(int simulations, int considered, int remaining) {
  const int phases = std::max<int>(1, std::bit_width(static_cast<unsigned>(considered - 1)));
  return std::max(1, simulations / (phases * remaining));
}

std::unique_ptr<RootRule> make_gumbel_rule(const SearchOptions& options) {
  return std::make_unique<GumbelRule>(options);
}

}  // namespace outflank::mcts
