#include "arena/stats/seeds.h"

#include <gtest/gtest.h>

#include <array>
#include <iostream>
#include <numeric>

#include "common/random.h"

namespace outflank::arena {
namespace {

// Ratings that the games have measured exactly.
RatingFit exact_fit(const std::vector<double>& values) {
  RatingFit fit{{}, std::vector(values.size(), std::vector<double>(values.size()))};
  for (const double value : values) fit.ratings.emplace_back(Elo{value, value, value});
  return fit;
}

RatingFit simulated_round_robin(const std::vector<double>& strengths, int pairs_a_match, Random& random) {
  std::vector<Pairing> pairings;
  std::vector<PairResult> pairs(pairs_a_match);
  for (int a = 0; a < strengths.size(); ++a) {
    for (int b = 0; b < a; ++b) {
      const double chance = score_of_elo(strengths[a] - strengths[b]);
      for (PairResult& pair : pairs)
        pair.points = (random.uniform() < chance ? 1 : 0) + (random.uniform() < chance ? 1 : 0);
      pairings.push_back({a, b, sample_of(pairs)});
    }
  }
  std::vector<std::optional<double>> anchors(strengths.size());
  anchors.front() = 0;
  return fit_ratings(anchors, pairings);
}

TEST(Seeds, StudentsQuantilesAreThoseOfTheTables) {
  EXPECT_NEAR(student_95(1), 12.706, 0.002);
  EXPECT_NEAR(student_95(2), 4.303, 0.002);
  EXPECT_NEAR(student_95(9), 2.262, 0.002);
  EXPECT_NEAR(student_95(100), 1.984, 0.002);
}

TEST(Seeds, TheIntervalsAreStudentsAndWelchs) {
  const std::vector<std::vector<int>> groups = {{0, 1, 2}, {3, 4, 5}};
  const std::vector<GroupRating> ratings = rate_groups(exact_fit({0, 10, 20, 100, 110, 120}), groups);
  EXPECT_NEAR(ratings[0].members[0], -60, 1e-9);
  EXPECT_NEAR(ratings[1].mean.value, 50, 1e-9);
  EXPECT_NEAR(ratings[1].mean.high, 50 + 24.84, 0.02);  // 4.303 * 10 / sqrt(3)
  EXPECT_NEAR(ratings[1].lead.value, 100, 1e-9);
  EXPECT_NEAR(ratings[1].lead.low, 100 - 22.67, 0.02);  // 2.776 * 10 * sqrt(2 / 3), with 4 degrees of freedom
}

TEST(Seeds, SeedsThatHappenToAgreeKeepTheLuckOfTheGames) {
  RatingFit fit = exact_fit({0, 0, 50, 50});
  for (int player = 0; player < 4; ++player) fit.covariance[player][player] = 400;
  const std::vector<std::vector<int>> groups = {{0, 1}, {2, 3}};
  const std::vector<GroupRating> ratings = rate_groups(fit, groups);
  EXPECT_NEAR(ratings[1].mean.high, 25 + 19.6, 0.01);  // 1.96 * sqrt(4 * 400 / 16)
  EXPECT_NEAR(ratings[1].lead.high, 50 + 39.2, 0.01);
}

// Three settings of three seeds, whose models play 1,000 games each, as a sweep's do.
TEST(Seeds, IntervalsCoverTheTruthNineteenTimesInTwenty) {
  constexpr int kSweeps = 2000;
  constexpr std::array<double, 3> kMeans = {0, -120, 40};
  constexpr std::array<double, 3> kSpreads = {25, 80, 40};
  const std::vector<std::vector<int>> groups = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}};
  Random random(1);
  std::array<double, 3> means_covered{};
  double leads_covered = 0;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    std::vector<double> strengths(9);
    for (int run = 0; run < 9; ++run) strengths[run] = kMeans[run / 3] + kSpreads[run / 3] * random.normal();
    const double zero = std::accumulate(strengths.begin(), strengths.end(), 0.0) / 9;
    const std::vector<GroupRating> ratings =
        rate_groups(simulated_round_robin(strengths, 63, random), groups);
    const auto covers = [](const Elo& elo, double truth) {
      return elo.low < truth && truth < elo.high ? 1.0 : 0.0;
    };
    for (int setting = 0; setting < 3; ++setting) {
      means_covered[setting] += covers(ratings[setting].mean, kMeans[setting] - zero) / kSweeps;
      if (setting > 0)
        leads_covered += covers(ratings[setting].lead, kMeans[setting] - kMeans[0]) / kSweeps / 2;
    }
  }
  for (const double coverage : {means_covered[0], means_covered[1], means_covered[2], leads_covered}) {
    std::cout << "coverage " << coverage << '\n';
    EXPECT_GE(coverage, 0.93);
    EXPECT_LE(coverage, 0.97);
  }
}

}  // namespace
}  // namespace outflank::arena
