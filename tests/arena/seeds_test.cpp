#include "arena/stats/seeds.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <numeric>

#include "arena/stats/verdict.h"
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

struct SimulatedSweeps {
  int settings = 2;
  int seeds = 3;
  double spread = 40;          // between seeds, in Elo
  double standard_errors = 0;  // that the last setting is really ahead by

  // The share of sweeps that give any verdict but "undecided", or name a strongest setting.
  [[nodiscard]] double share_decided() const {
    constexpr int kSweeps = 2000;
    const int runs = settings * seeds;
    const int pairs_a_match = 500 / (runs - 1);
    std::vector<std::vector<int>> groups(settings);
    for (int run = 0; run < runs; ++run) groups[run / seeds].push_back(run);
    const double luck = 2 * kEloPerLogit / std::sqrt(2.0 * pairs_a_match * runs);  // in one run's rating
    const double lead = standard_errors * std::hypot(spread, luck) * std::sqrt(2.0 / seeds);
    Random random(2);
    int decided = 0;
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      std::vector<double> strengths(runs);
      for (int run = 0; run < runs; ++run)
        strengths[run] = (run / seeds == settings - 1 ? lead : 0) + spread * random.normal();
      const auto ratings = rate_groups(simulated_round_robin(strengths, pairs_a_match, random), groups);
      const auto is_decided = [](const GroupRating& rating) {
        return rating.is_strongest || verdict_of(rating.lead) != Verdict::kUndecided;
      };
      const bool found = verdict_of(ratings.back().lead) == Verdict::kBetter;
      decided += (lead > 0 ? found : std::ranges::any_of(ratings, is_decided)) ? 1 : 0;
    }
    std::cout << settings << " settings, " << seeds << " seeds, spread " << spread << ", lead " << lead
              << ": " << 1.0 * decided / kSweeps << '\n';
    return 1.0 * decided / kSweeps;
  }
};

TEST(Verdicts, WithNoRealDifferenceAWinnerIsNamedAtMostOneTimeInTwenty) {
  for (const SimulatedSweeps& sweeps :
       {SimulatedSweeps{2, 3, 40}, {2, 2, 40}, {2, 3, 0}, {6, 3, 40}, {2, 1, 0}})
    EXPECT_LE(sweeps.share_decided(), 0.05);
}

TEST(Verdicts, ADifferenceOfThreeStandardErrorsIsFoundMostOfTheTime) {
  for (const SimulatedSweeps& sweeps : {SimulatedSweeps{2, 3, 40, 3}, {3, 5, 40, 3}, {2, 1, 0, 3}})
    EXPECT_GT(sweeps.share_decided(), 0.5);
}

TEST(Verdicts, FollowTheDifferenceAlsoWhereTheIntervalsOverlap) {
  const std::vector<std::vector<int>> groups = {{0, 1, 2}, {3, 4, 5}};
  const std::vector<GroupRating> ratings = rate_groups(exact_fit({121, 171, 221, -50, 0, 50}), groups);
  ASSERT_GT(ratings[1].mean.high, ratings[0].mean.low);
  EXPECT_EQ(verdict_of(ratings[1].lead), Verdict::kWorse);
  EXPECT_TRUE(ratings[0].is_strongest);
  EXPECT_FALSE(ratings[1].is_strongest);
}

TEST(Verdicts, ASettingWithOneRunLeftHasTheOthersSpread) {
  const std::vector<std::vector<int>> groups = {{0, 1, 2}, {3}};
  const std::vector<GroupRating> ratings = rate_groups(exact_fit({-50, 0, 50, 150}), groups);
  EXPECT_NEAR(ratings[1].lead.low, 150 - 248.4, 0.1);  // 4.303 * 50 * sqrt(1 / 3 + 1)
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
  double leads_covered = 0;  // both at once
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
    }
    leads_covered += covers(ratings[1].lead, kMeans[1] - kMeans[0]) *
                     covers(ratings[2].lead, kMeans[2] - kMeans[0]) / kSweeps;
  }
  for (const double coverage : {means_covered[0], means_covered[1], means_covered[2], leads_covered}) {
    std::cout << "coverage " << coverage << '\n';
    EXPECT_GE(coverage, 0.93);
    EXPECT_LE(coverage, 0.97);
  }
}

}  // namespace
}  // namespace outflank::arena
