#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <cmath>
#include <deque>
#include <numeric>

#include "common/random.h"
#include "mcts/gumbel.h"
#include "mcts/play_rule.h"
#include "mcts/root_rule.h"
#include "model/softmax.h"

namespace outflank::mcts {
namespace {

using ::testing::FloatNear;
using ::testing::Pointwise;

// A node that is filled in by hand.
struct HandNode : MaxNNode {
  explicit HandNode(const std::vector<float>& move_priors, float own_estimate = 0)
      : memory(move_priors.size() * kEdgeBytes + 64) {
    edges = memory.data();
    edge_count = move_priors.size();
    value = estimate = own_estimate;
    std::ranges::copy(move_priors, priors().begin());
  }

  // `worth` is for this node's mover.
  MaxNNode& try_edge(int edge, float times, float worth, Seat next = kWhite) {
    MaxNNode& child = leaves.emplace_back();
    child.mover = next;
    child.seats = seats;
    child.index = edge;
    child.value = next == mover ? worth : -worth;
    children()[edge] = &child;
    status()[edge] = EdgeStatus::kOpen;
    q()[edge] = worth;
    visit(edge, times);
    return child;
  }

  void solve_edge(int edge, float worth) {
    MaxNNode& child = try_edge(edge, 1, worth);
    child.proven = {child.value, child.value};
  }

  std::vector<std::byte> memory;
  std::deque<MaxNNode> leaves;
};

TEST(Softmax, SurvivesLogitsThatWouldAllUnderflow) {
  std::vector<float> logits = {-1000, -1000 + std::log(3.0F)};
  model::softmax(logits);
  EXPECT_THAT(logits, Pointwise(FloatNear(1e-4), {0.25, 0.75}));
}

TEST(Priors, ATemperatureOfTwoTakesSquareRootsAndLeavesTheOtherFieldsAlone) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    std::vector<float> priors(19, 0);  // more than any vector holds
    priors.front() = 0.1F;
    priors.back() = 0.9F;
    HandNode node(priors);
    node.try_edge(0, 1, 0.5F);
    soften_priors(node, 2);
    priors.front() = 0.25F;
    priors.back() = 0.75F;
    EXPECT_THAT(std::vector(node.priors().begin(), node.priors().end()), Pointwise(FloatNear(1e-4), priors));
    EXPECT_EQ(node.q()[0], 0.5F);
  }
  hwy::SetSupportedTargetsForTest(0);
}

// A component of Dir(alpha) over k moves has mean 1 / k and variance (k - 1) / (k^2 (k alpha + 1)).
TEST(Puct, TheRootsNoiseHasDirichletsMeanAndVariance) {
  constexpr int kDraws = 40'000;
  constexpr float kWeight = 0.25F;
  for (const float alpha : {0.3F, 1.0F, 4.0F}) {
    const auto rule = make_puct_rule({.noise_alpha = alpha, .noise_weight = kWeight});
    Random random(1);
    double sum = 0;
    double squares = 0;
    for (int draw = 0; draw < kDraws; ++draw) {
      HandNode root({0.7F, 0.1F, 0.1F, 0.1F});
      rule->begin(root, 1, random);
      ASSERT_NEAR(std::accumulate(root.priors().begin(), root.priors().end(), 0.0), 1, 1e-5);
      const double noise = (root.priors()[0] - (1 - kWeight) * 0.7) / kWeight;
      sum += noise;
      squares += noise * noise;
    }
    const double variance = 3 / (16 * (4.0 * alpha + 1));
    EXPECT_NEAR(sum / kDraws, 0.25, 0.006) << alpha;
    EXPECT_NEAR(squares / kDraws - std::pow(sum / kDraws, 2), variance, 0.04 * variance) << alpha;
  }
}

TEST(Gumbel, TheMixedValueWeighsTriedMovesByPrior) {
  HandNode root({0.5, 0.3, 0.2}, 0.1F);
  EXPECT_FLOAT_EQ(mixed_value(root), 0.1F);
  root.try_edge(0, 3, 0.4F);
  root.try_edge(2, 1, -0.3F);
  EXPECT_FLOAT_EQ(mixed_value(root), (0.1F + 4 * (0.5F * 0.4F - 0.2F * 0.3F) / 0.7F) / 5);
  EXPECT_FLOAT_EQ(sigma_factor(root, 0.5F), 26.5F);
}

TEST(Gumbel, TheImprovedPolicyCompletesUntriedMoves) {
  HandNode root({0.5, 0.3, 0.2}, 0);
  root.try_edge(0, 1, 0.2F);
  std::vector<float> policy(3);
  improved_policy(root, 0.1F, policy);
  const double tried = 0.5 * std::exp(5.1 * 0.2);
  const double untried = std::exp(5.1 * 0.1);
  const double sum = tried + 0.5 * untried;
  EXPECT_THAT(policy, Pointwise(FloatNear(1e-5), {tried / sum, 0.3 * untried / sum, 0.2 * untried / sum}));
}

TEST(Gumbel, HalvingSharesTheBudgetEvenlyAmongPhases) {
  EXPECT_EQ(visits_per_phase(192, 16, 16), 3);
  EXPECT_EQ(visits_per_phase(192, 16, 8), 6);
  EXPECT_EQ(visits_per_phase(192, 16, 2), 24);
  EXPECT_EQ(visits_per_phase(4, 8, 8), 1);
  EXPECT_EQ(visits_per_phase(10, 1, 1), 10);
}

TEST(Puct, EveryVectorTargetPicksTheFormulasBestEdge) {
  const TreeOptions options = {.exploration = 1.3F, .fpu_reduction = 0.2F};
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    Random random(1);
    for (int edges = 1; edges <= 70; ++edges) {
      std::vector<float> priors(edges);
      for (float& prior : priors) prior = random.uniform() / static_cast<float>(edges);
      HandNode node(priors, random.uniform() - 0.5F);
      for (int edge = 0; edge < edges; ++edge) {
        if (random.below(2) == 0) node.try_edge(edge, 1 + random.below(9), random.uniform() - 0.5F);
      }
      std::vector<double> scores;
      for (int edge = 0; edge < edges; ++edge) {
        const double q = node.children()[edge] != nullptr ? node.q()[edge] : node.value - 0.2;
        scores.push_back(q +
                         1.3 * priors[edge] * std::sqrt(node.visits + 1) / (1 + node.edge_visits()[edge]));
      }
      const auto best = std::ranges::max_element(scores) - scores.begin();
      EXPECT_EQ(puct_edge(node, options), best) << hwy::TargetName(target);
      node.status()[best] = EdgeStatus::kSettled;
      EXPECT_TRUE(edges == 1 || puct_edge(node, options) != best);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Backup, MixesTheMeanWithTheBestMove) {
  HandNode node({0.4, 0.3, 0.3}, 0.2F);
  node.try_edge(0, 3, 0.5F);
  node.try_edge(1, 1, -0.2F);
  refresh(node, {.max_weight = 0.25F});
  EXPECT_FLOAT_EQ(node.value, 0.75F * 0.3F + 0.25F * 0.5F);
  EXPECT_FLOAT_EQ(node.value_for(kWhite), -node.value);
}

TEST(Backup, AProvenMoveIsAFloorAndAllProvenIsTheValue) {
  HandNode node({0.5, 0.5}, -0.9F);
  node.solve_edge(0, 0.6F);
  refresh(node, {});
  EXPECT_FLOAT_EQ(node.value, 0.6F);
  EXPECT_FALSE(node.solved());
  EXPECT_EQ(node.status()[0], EdgeStatus::kSettled);
  node.solve_edge(1, 0.8F);
  refresh(node, {});
  EXPECT_TRUE(node.solved());
  EXPECT_FLOAT_EQ(node.value, 0.8F);
}

TEST(Backup, ThreeSeatsEachGetTheirOwnMean) {
  HandNode node({0.5, 0.5});
  node.seats = 3;
  node.try_edge(0, 3, 0).seat_values = Values::from_mover(std::array{0.5F, -1.0F, 0.0F}, 0, 3);
  node.try_edge(1, 1, 0).seat_values = Values::from_mover(std::array{-0.5F, 0.5F, -1.0F}, 0, 3);
  refresh(node, {.max_weight = 0.5F});
  EXPECT_THAT(node.values().for_mover<3>(1, 3), Pointwise(FloatNear(1e-6), {-0.75, -0.1, 0.35}));
}

TEST(PlayRule, AProvenWinBeatsAnyEstimateAndAnyEstimateAProvenLoss) {
  HandNode node({0.1, 0.8, 0.1});
  EXPECT_EQ(best_edge(node, {.linear = false}), 1);
  node.solve_edge(1, -0.5F);
  node.try_edge(0, 50, -0.9F);
  EXPECT_EQ(best_edge(node, {.linear = false}), 0);
  node.q()[0] = 0.95F;
  node.solve_edge(2, 0.55F);
  EXPECT_EQ(best_edge(node, {.linear = false}), 2);
}

}  // namespace
}  // namespace outflank::mcts
