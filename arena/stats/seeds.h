#pragma once

// The rating of a training setting, from the ratings of its runs. Runs that differ only in their seed differ
// in strength, so a setting's interval must count that spread and not only the luck of the games.

#include <span>
#include <vector>

#include "arena/stats/ratings.h"

namespace outflank::arena {

struct GroupRating {
  std::vector<double> members;  // their ratings, with the mean of all groups' members at 0
  Elo mean;                     // with Student's interval

  // Of this mean over the first group's, with Welch's interval. The 5% of error is divided among the leads
  // (Bonferroni's correction), so with probability 0.95 all their intervals hold at once.
  Elo lead;

  bool is_strongest = false;  // it leads every other group, each by an interval of that kind
};

// Each group lists one or more players that the fit has rated. No interval is narrower than the luck of the
// games alone would make it. A group of one is taken to have the other groups' spread, if any has one.
std::vector<GroupRating> rate_groups(const RatingFit& fit, std::span<const std::vector<int>> groups);

// A player's rating if the mean of `reference` is 0. The fit must have rated them all.
Elo rating_against(const RatingFit& fit, int player, const std::vector<int>& reference);

}  // namespace outflank::arena
