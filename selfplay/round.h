#pragma once

#include <cstdint>
#include <vector>

#include "common/ranks.h"
#include "model/example.h"
#include "selfplay/transcript.h"

namespace outflank::selfplay {

// What a round of self-play produced, in the order of the games' numbers.
struct Round {
  model::Examples examples;       // the training examples of the games that ended
  std::vector<Transcript> games;  // those games
  std::int64_t simulations = 0;   // those that needed the network
  bool abandoned = false;         // it was interrupted and undone, and so holds nothing

  // Makes this the round of all the ranks, in their order. Only the leader gets the games.
  void all_gather(Ranks& ranks);
};

}  // namespace outflank::selfplay
