#include "arena/tune/spsa.h"

#include <gtest/gtest.h>

#include <cmath>

namespace outflank::arena {
namespace {

TEST(Spsa, FindsTheBestOfSeveralParametersThroughTheNoiseOfGames) {
  const std::vector<Parameter> parameters = {{"wide", -100, 100}, {"narrow", 0, 0.1}, {"whole", 1, 11, true}};
  const ParameterValues best = {60, 0.02, 8};
  const auto strength = [&](const ParameterValues& values) {
    double sum = 0;
    for (int i = 0; i < 3; ++i)
      sum -= std::pow((values[i] - best[i]) / (parameters[i].high - parameters[i].low), 2);
    return sum;
  };
  ParameterValues values = {0, 0.08, 2};
  Random random(1);
  for (int games = 0; games < 20'000; games += 16) {
    const Perturbation step = perturb(parameters, values, random.fork(games));
    double lead = 0;
    for (int game = 0; game < 16; ++game)
      lead += 2 * random.uniform() - 1 < strength(step.first) - strength(step.second) ? 1 : -1;
    values = after_step(parameters, values, step, lead, games);
  }
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(values[i], best[i], (parameters[i].high - parameters[i].low) / 12);
}

TEST(Spsa, PlaysOnlyAllowedValuesAndTellsNeighbouringWholeNumbersApart) {
  const std::vector<Parameter> parameters = {{"real", 0, 1}, {"whole", 3, 4, true}};
  for (int seed = 0; seed < 100; ++seed) {
    const Perturbation step = perturb(parameters, {1, 3.5}, Random(seed));
    EXPECT_EQ(std::max(step.first[0], step.second[0]), 1);
    EXPECT_EQ(step.first[1] - step.second[1], step.signs[1]);
    EXPECT_EQ(step.first[1] + step.second[1], 7);
    EXPECT_LE(after_step(parameters, {1, 3.5}, step, 1000, 0)[0], 1);
  }
}

}  // namespace
}  // namespace outflank::arena
