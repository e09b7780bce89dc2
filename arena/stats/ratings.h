#pragma once

#include <optional>
#include <span>
#include <vector>

#include "arena/stats/statistics.h"

namespace outflank::arena {

// A point of a curve that rests on fewer games is not shown. Its interval would be several hundred Elo wide,
// and the normal approximation behind it too poor to trust even that.
inline constexpr int kFewestGamesShown = 16;

// One match between two of the players being rated. The score is the first's.
struct Pairing {
  int first = 0;
  int second = 0;
  Sample sample;
};

struct RatingFit {
  std::vector<std::optional<Elo>> ratings;  // nothing for a player that no chain of games links to an anchor
  std::vector<std::vector<double>> covariance;  // of their errors; 0 for an anchor

  // Whether the difference between two rated players is outside its own 95% interval around 0.
  [[nodiscard]] bool separates(int first, int second) const;
};

// The maximum-likelihood fit of the Bradley-Terry model, on Elo's scale. `anchors` has an entry for each
// player: a fixed rating, or nothing for one to be found. Each player is credited with one extra draw, shared
// among its opponents, which keeps a perfect score finite.
RatingFit fit_ratings(std::span<const std::optional<double>> anchors, std::span<const Pairing> pairings);

}  // namespace outflank::arena
