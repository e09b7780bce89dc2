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
  Elo lead;                     // of this mean over the first group's, with Welch's interval
};

// Each group lists one or more players that the fit has rated. No interval is narrower than the luck of the
// games alone would make it, and that is all the interval of a group of one can count.
std::vector<GroupRating> rate_groups(const RatingFit& fit, std::span<const std::vector<int>> groups);

// Student's t lies within this of 0 with probability 0.95. There must be at least one degree of freedom.
double student_95(double degrees_of_freedom);

}  // namespace outflank::arena
