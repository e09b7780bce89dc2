#include "arena/stats/seeds.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace outflank::arena {
namespace {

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

// The variance of a mean as estimated from its sample, and the degrees of freedom of that estimate.
struct MeanVariance {
  double variance = 0;
  double freedom = 1;
};

MeanVariance variance_of_mean(const std::vector<double>& sample) {
  const auto count = static_cast<double>(sample.size());
  if (count < 2) return {};
  const double mean = std::accumulate(sample.begin(), sample.end(), 0.0) / count;
  double squares = 0;
  for (const double value : sample) squares += (value - mean) * (value - mean);
  return {squares / (count - 1) / count, count - 1};
}

// The Welch-Satterthwaite equation.
MeanVariance variance_of_difference(const MeanVariance& a, const MeanVariance& b) {
  const double sum = a.variance + b.variance;
  if (sum == 0) return {};
  return {sum, sum * sum / (a.variance * a.variance / a.freedom + b.variance * b.variance / b.freedom)};
}

Elo with_interval(std::pair<double, double> estimate, const MeanVariance& between_seeds) {
  const auto [value, from_games] = estimate;
  const double radius = std::max(student_95(between_seeds.freedom) * std::sqrt(between_seeds.variance),
                                 kNormal95 * std::sqrt(from_games));
  return {value, value - radius, value + radius};
}

}  // namespace

std::vector<GroupRating> rate_groups(const RatingFit& fit, std::span<const std::vector<int>> groups) {
  std::vector<int> everybody;
  for (const std::vector<int>& group : groups) everybody.insert(everybody.end(), group.begin(), group.end());
  std::vector<GroupRating> ratings;
  for (const std::vector<int>& group : groups) {
    GroupRating& rating = ratings.emplace_back();
    for (const int player : group) rating.members.push_back(difference(fit, {player}, everybody).first);
    const MeanVariance own = variance_of_mean(rating.members);
    rating.mean = with_interval(difference(fit, group, everybody), own);
    if (ratings.size() == 1) continue;
    rating.lead = with_interval(difference(fit, group, groups.front()),
                                variance_of_difference(own, variance_of_mean(ratings.front().members)));
  }
  return ratings;
}

// With t = sqrt(freedom) * tan(angle), the density of the angle is in proportion to cos(angle)^(freedom - 1).
double student_95(double degrees_of_freedom) {
  constexpr int kSteps = 400;
  constexpr double kStep = std::numbers::pi / 2 / kSteps;
  std::vector<double> area(kSteps + 1);
  for (int i = 0; i < kSteps; ++i)
    area[i + 1] = area[i] + std::pow(std::cos((i + 0.5) * kStep), degrees_of_freedom - 1);
  const double wanted = 0.95 * area.back();
  const auto step = std::ranges::lower_bound(area, wanted) - area.begin() - 1;
  const double steps = static_cast<double>(step) + (wanted - area[step]) / (area[step + 1] - area[step]);
  return std::sqrt(degrees_of_freedom) * std::tan(steps * kStep);
}

}  // namespace outflank::arena
