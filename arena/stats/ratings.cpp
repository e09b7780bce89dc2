#include "arena/stats/ratings.h"

#include <algorithm>
#include <cmath>

namespace outflank::arena {
namespace {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
Matrix inverted(Matrix matrix) {
  for (int k = 0; k < matrix.size(); ++k) {
    const double scale = 1 / matrix[k][k];
    matrix[k][k] = 1;
    for (double& entry : matrix[k]) entry *= scale;
    for (int i = 0; i < matrix.size(); ++i) {
      if (i == k) continue;
      const double factor = matrix[i][k];
      matrix[i][k] = 0;
      for (int j = 0; j < matrix.size(); ++j) matrix[i][j] -= factor * matrix[k][j];
    }
  }
  return matrix;
}

// A pairing with its share of the extra draws.
struct Link {
  int first;
  int second;
  double games;
  double points;
  double dispersion;  // the variance of its points, over that of as many independent games
};

std::vector<Link> links_of(std::span<const Pairing> pairings, int players) {
  std::vector<int> matches(players);
  for (const auto& [first, second, sample] : pairings) {
    if (sample.games == 0) continue;
    ++matches[first];
    ++matches[second];
  }
  std::vector<Link> links;
  for (const auto& [first, second, sample] : pairings) {
    if (sample.games == 0) continue;
    const double draws = 1.0 / std::max(matches[first], matches[second]);
    links.push_back({first, second, sample.games + draws, sample.games * sample.score + draws / 2,
                     sample.games / sample.effective_games});
  }
  return links;
}

// A first guess for each player that is linked to an anchor: the rating of a neighbour.
std::vector<std::optional<double>> spread_anchors(std::span<const std::optional<double>> anchors,
                                                  const std::vector<Link>& links) {
  std::vector<std::optional<double>> ratings(anchors.begin(), anchors.end());
  for (int pass = 0; pass < ratings.size(); ++pass) {
    for (const Link& link : links) {
      if (!ratings[link.first]) ratings[link.first] = ratings[link.second];
      if (!ratings[link.second]) ratings[link.second] = ratings[link.first];
    }
  }
  return ratings;
}

}  // namespace

bool RatingFit::separates(int first, int second) const {
  const double variance =
      covariance[first][first] + covariance[second][second] - 2 * covariance[first][second];
  return std::abs(ratings[first]->value - ratings[second]->value) >
         kNormal95 * std::sqrt(std::max(0.0, variance));
}

RatingFit fit_ratings(std::span<const std::optional<double>> anchors, std::span<const Pairing> pairings) {
  const int players = static_cast<int>(anchors.size());
  std::vector<Link> links = links_of(pairings, players);
  std::vector<std::optional<double>> ratings = spread_anchors(anchors, links);
  std::erase_if(links, [&](const Link& link) { return !ratings[link.first]; });
  const auto is_free = [&](int player) { return ratings[player] && !anchors[player]; };
  const auto expected = [&](const Link& link) {
    return score_of_elo(*ratings[link.first] - *ratings[link.second]);
  };
  const auto information = [&](const Link& link) {
    return link.games * expected(link) * (1 - expected(link));
  };

  // Newton's method, in logits, with steps short enough not to overshoot.
  Matrix inverse_curvature;
  for (int iteration = 0; iteration < 200; ++iteration) {
    Vector slope(players);
    Matrix curvature(players, Vector(players));
    for (int i = 0; i < players; ++i) curvature[i][i] = is_free(i) ? 0 : 1;
    for (const Link& link : links) {
      const double surprise = link.points - link.games * expected(link);
      for (const auto& [self, rival] : {std::pair(link.first, link.second), {link.second, link.first}}) {
        if (!is_free(self)) continue;
        slope[self] += self == link.first ? surprise : -surprise;
        curvature[self][self] += information(link);
        if (is_free(rival)) curvature[self][rival] -= information(link);
      }
    }
    inverse_curvature = inverted(curvature);
    Vector step(players);
    double longest = 0;
    for (int i = 0; i < players; ++i) {
      for (int j = 0; j < players; ++j) step[i] += inverse_curvature[i][j] * slope[j];
      longest = std::max(longest, std::abs(step[i]));
    }
    if (longest < 1e-7) break;
    for (int i = 0; i < players; ++i) {
      if (is_free(i)) *ratings[i] += kEloPerLogit * step[i] / std::max(1.0, longest);
    }
  }

  // The sandwich estimator: each match's own variance, which its pairs give, carries through to the ratings
  // that it moves.
  RatingFit fit{std::vector<std::optional<Elo>>(players), Matrix(players, Vector(players))};
  for (const Link& link : links) {
    Vector effect(players);
    for (int i = 0; i < players; ++i) {
      if (is_free(i))
        effect[i] = kEloPerLogit * (inverse_curvature[i][link.first] - inverse_curvature[i][link.second]);
    }
    const double variance = information(link) * link.dispersion;
    for (int i = 0; i < players; ++i) {
      for (int j = 0; j < players; ++j) fit.covariance[i][j] += effect[i] * effect[j] * variance;
    }
  }
  for (int i = 0; i < players; ++i) {
    const double radius = kNormal95 * std::sqrt(fit.covariance[i][i]);
    if (ratings[i]) fit.ratings[i] = Elo{*ratings[i], *ratings[i] - radius, *ratings[i] + radius};
  }
  return fit;
}

}  // namespace outflank::arena
