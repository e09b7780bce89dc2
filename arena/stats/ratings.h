#pragma once

#include <optional>
#include <span>
#include <vector>

#include "arena/stats/statistics.h"

namespace outflank::arena {

// One match between two of the players being rated. The score is the first's.
struct Pairing {
  int first = 0;
  int second = 0;
  Sample sample;
};

// Fits the Bradley-Terry model. `anchors` has an entry for each player: a fixed rating, or nothing for one to
// be found. Each player is credited with one extra draw, shared among its opponents, which keeps a perfect
// score finite. A player that no chain of games links to an anchor gets no rating.
std::vector<std::optional<Elo>> fit_ratings(std::span<const std::optional<double>> anchors,
                                            std::span<const Pairing> pairings);

}  // namespace outflank::arena
