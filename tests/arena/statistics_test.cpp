#include "arena/stats/statistics.h"

#include <gtest/gtest.h>

#include <cmath>

#include "arena/stats/ratings.h"
#include "common/random.h"

namespace outflank::arena {
namespace {

// From the numbers of pairs that scored 0, 0.5, 1, 1.5 and 2.
std::vector<PairResult> pairs_from(const std::array<int, 5>& counts) {
  std::vector<PairResult> pairs;
  for (int i = 0; i < 5; ++i) pairs.insert(pairs.end(), counts[i], {i / 2.0});
  return pairs;
}

Sprt sprt_after(const std::array<int, 5>& counts) {
  Sprt sprt(0, 10);
  for (const PairResult& pair : pairs_from(counts)) sprt.add(pair);
  return sprt;
}

TEST(Statistics, ALargeMatchHasTheIntervalOfItsPairsStandardError) {
  const Elo elo = elo_of(sample_of(pairs_from({100, 40, 500, 50, 130})));
  EXPECT_NEAR(elo.value, 14.839, 0.001);
  EXPECT_NEAR(elo.low, 1.67, 0.1);
  EXPECT_NEAR(elo.high, 28.05, 0.1);
}

TEST(Statistics, TheSameGamesPairedDifferentlyGiveDifferentIntervals) {
  const Sample together = sample_of(pairs_from({50, 0, 0, 0, 50}));
  EXPECT_DOUBLE_EQ(together.effective_games, 100);
  EXPECT_NEAR(score_of_elo(elo_of(together).high), 0.5962, 1e-4);  // Wilson's, for 50 of 100
  const Elo split = elo_of(sample_of(pairs_from({0, 0, 100, 0, 0})));
  EXPECT_GT(split.high, 0);
  EXPECT_LT(split.high, 15);
}

TEST(Statistics, PerfectScoresAreFiniteAndOrdered) {
  for (const int count : {1, 100, 100'000}) {
    const Elo won = elo_of(sample_of(pairs_from({0, 0, 0, 0, count})));
    EXPECT_TRUE(std::isfinite(won.high));
    EXPECT_LT(won.low, won.value);
    EXPECT_LT(won.value, won.high);
    EXPECT_NEAR(score_of_elo(won.low), count / (count + 3.8415), 1e-4);
    EXPECT_NEAR(elo_of(sample_of(pairs_from({count, 0, 0, 0, 0}))).high, -won.low, 1e-6);
  }
}

TEST(Statistics, RepeatedPairsAddNoEvidence) {
  std::vector<PairResult> pairs = pairs_from({0, 0, 0, 0, 5});
  pairs.insert(pairs.end(), 500, {.points = 2, .repeat = true});
  EXPECT_DOUBLE_EQ(sample_of(pairs).effective_games, 5);
  Sprt sprt(0, 10);
  for (const PairResult& pair : pairs) sprt.add(pair);
  EXPECT_EQ(sprt.verdict(), Sprt::Verdict::kUndecided);
}

TEST(Statistics, TheIntervalCoversTheTruthAboutAsOftenAsItClaims) {
  Random random(1);
  int covered = 0;
  for (int match = 0; match < 2000; ++match) {
    std::vector<PairResult> pairs(50);
    for (PairResult& pair : pairs) {  // the opening gives 90% with one colour and 50% with the other
      for (const float chance : {0.9F, 0.5F}) pair.points += random.uniform() < chance ? 1 : 0;
    }
    const Elo elo = elo_of(sample_of(pairs));
    covered += elo.low < elo_of_score(0.7) && elo_of_score(0.7) < elo.high ? 1 : 0;
  }
  EXPECT_NEAR(covered / 2000.0, 0.955, 0.02);
}

TEST(Sprt, AgreesWithKnownRatios) {
  EXPECT_NEAR(sprt_after({100, 40, 500, 50, 130}).log_likelihood_ratio(), 2.17279, 1e-4);
  // With nothing but wins the ratio is n log(score1 / score0), which passes the bound at 104 pairs.
  EXPECT_EQ(sprt_after({0, 0, 0, 0, 102}).verdict(), Sprt::Verdict::kUndecided);
  EXPECT_EQ(sprt_after({0, 0, 0, 0, 105}).verdict(), Sprt::Verdict::kH1);
  EXPECT_EQ(sprt_after({130, 50, 500, 40, 100}).verdict(), Sprt::Verdict::kH0);
}

TEST(Ratings, RecoverTheRatingsBehindExactScores) {
  const std::vector<double> truth = {500, 700, 1400, 300};
  std::vector<Pairing> pairings;
  for (int a = 0; a < 4; ++a) {
    for (int b = 0; b < a; ++b)
      pairings.push_back({a, b, {100'000, score_of_elo(truth[a] - truth[b]), 100'000}});
  }
  const std::vector<std::optional<double>> anchors = {500, {}, {}, {}, {}};
  const auto ratings = fit_ratings(anchors, pairings).ratings;
  for (int i = 0; i < 4; ++i) EXPECT_NEAR(ratings[i]->value, truth[i], 0.5);
  EXPECT_EQ(ratings[0]->low, 500);
  EXPECT_FALSE(ratings[4]);  // it played nobody
}

TEST(Ratings, ErrorsAddUpAlongAChain) {
  const std::vector<std::optional<double>> anchors = {0, {}, {}};
  const std::vector<Pairing> pairings = {{0, 1, {1000, 0.5, 1000}}, {1, 2, {1000, 0.5, 250}}};
  const auto ratings = fit_ratings(anchors, pairings).ratings;
  EXPECT_NEAR(ratings[1]->high, 21.53, 0.05);  // 1.96 * (400 / ln 10) / sqrt(1000 / 4)
  EXPECT_NEAR(ratings[2]->high, 21.53 * std::sqrt(5), 0.1);
}

TEST(Ratings, APerfectScoreCountsOneDraw) {
  const std::vector<std::optional<double>> anchors = {{}, 100};
  const std::vector<Pairing> pairings = {{0, 1, {20, 1, 10}}};
  EXPECT_NEAR(fit_ratings(anchors, pairings).ratings[0]->value, 100 + elo_of_score(20.5 / 21), 0.01);
}

}  // namespace
}  // namespace outflank::arena
