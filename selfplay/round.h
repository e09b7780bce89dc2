#pragma once

#include <cstdint>
#include <vector>

#include "common/ranks.h"
#include "model/example.h"

namespace outflank::selfplay {

// What a round of self-play produced, in the order of the games' numbers.
struct Round {
  model::Examples examples;
  std::vector<std::vector<Move>> games;  // the finished ones, without passes
  std::int64_t simulations = 0;          // those that needed the network

  // Makes this the round of all the ranks, in their order. Only the leader gets the games.
  void all_gather(Ranks& ranks);
};

}  // namespace outflank::selfplay
