#include "arena/stats/seeds.h"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

#include "arena/stats/verdict.h"

namespace outflank::arena {
namespace {

constexpr double kErrorRate = 0.05;

using Contrast = std::vector<double>;  // a weight for each player's rating

void add_mean_of(const std::vector<int>& players, double sign, Contrast& contrast) {
  for (const int player : players) contrast[player] += sign / static_cast<double>(players.size());
}

// The mean rating of `group` less that of `others`, and its variance from the luck of the games.
std::pair<double, double> difference(const RatingFit& fit, const std::vector<int>& group,
                                     const std::vector<int>& others) {
  Contrast contrast(fit.ratings.size());
  add_mean_of(group, 1, contrast);
  add_mean_of(others, -1, contrast);
  double value = 0;
  double variance = 0;
  for (int i = 0; i < contrast.size(); ++i) {
    if (contrast[i] == 0) continue;
    value += contrast[i] * fit.ratings[i]->value;
    for (int j = 0; j < contrast.size(); ++j) variance += contrast[i] * contrast[j] * fit.covariance[i][j];
  }
  return {value, std::max(0.0, variance)};
}

// A variance as estimated from the seeds, and the degrees of freedom of that estimate.
struct Spread {
  double variance = 0;
  double freedom = 0;  // 0 if there is no estimate
};

// Of one run about its group's mean.
Spread pooled_spread(std::span<const GroupRating> groups) {
  double squares = 0;
  double freedom = 0;
  for (const GroupRating& group : groups) {
    const auto count = static_cast<double>(group.members.size());
    const double mean = std::accumulate(group.members.begin(), group.members.end(), 0.0) / count;
    for (const double value : group.members) squares += (value - mean) * (value - mean);
    freedom += count - 1;
  }
  return {squares / std::max(1.0, freedom), freedom};
}

Spread spread_of_mean(const GroupRating& group, const Spread& pooled) {
  if (group.members.size() == 1) return pooled;
  const Spread own = pooled_spread({&group, 1});
  return {own.variance / static_cast<double>(group.members.size()), own.freedom};
}

// The Welch-Satterthwaite equation. A spread that was borrowed from the pool adds no freedom to it.
Spread spread_of_difference(const Spread& a, const Spread& b, const Spread& pooled) {
  const double sum = a.variance + b.variance;
  if (sum == 0) return {};
  const double freedom =
      sum * sum / (a.variance * a.variance / a.freedom + b.variance * b.variance / b.freedom);
  return {sum, std::min(freedom, pooled.freedom)};
}

// The interval misses the truth with probability `error_rate`.
Elo with_interval(std::pair<double, double> estimate, const Spread& between_seeds, double error_rate) {
  const auto [value, from_games] = estimate;
  const double level = 1 - error_rate / 2;
  double radius = quantile(boost::math::normal(), level) * std::sqrt(from_games);
  if (between_seeds.freedom > 0) {
    radius = std::max(radius, quantile(boost::math::students_t(between_seeds.freedom), level) *
                                  std::sqrt(between_seeds.variance));
  }
  return {value, value - radius, value + radius};
}

}  // namespace

std::vector<GroupRating> rate_groups(const RatingFit& fit, std::span<const std::vector<int>> groups) {
  std::vector<int> everybody;
  for (const std::vector<int>& group : groups) everybody.insert(everybody.end(), group.begin(), group.end());
  std::vector<GroupRating> ratings(groups.size());
  for (int i = 0; i < groups.size(); ++i) {
    for (const int player : groups[i])
      ratings[i].members.push_back(difference(fit, {player}, everybody).first);
  }

  const Spread pooled = pooled_spread(ratings);
  const auto lead = [&](int i, int rival) {
    const Spread spread = spread_of_difference(spread_of_mean(ratings[i], pooled),
                                               spread_of_mean(ratings[rival], pooled), pooled);
    return with_interval(difference(fit, groups[i], groups[rival]), spread,
                         kErrorRate / static_cast<double>(groups.size() - 1));
  };
  for (int i = 0; i < groups.size(); ++i) {
    ratings[i].mean =
        with_interval(difference(fit, groups[i], everybody), spread_of_mean(ratings[i], pooled), kErrorRate);
    if (i > 0) ratings[i].lead = lead(i, 0);
    // Naming the strongest adds no false alarms, since it takes a verdict against the first group too.
    ratings[i].is_strongest = groups.size() > 1;
    for (int rival = 0; rival < groups.size() && ratings[i].is_strongest; ++rival)
      ratings[i].is_strongest = rival == i || verdict_of(lead(i, rival)) == Verdict::kBetter;
  }
  return ratings;
}

Elo rating_against(const RatingFit& fit, int player, const std::vector<int>& reference) {
  return with_interval(difference(fit, {player}, reference), {}, kErrorRate);
}

}  // namespace outflank::arena
