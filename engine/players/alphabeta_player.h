#pragma once

#include <memory>

#include "alphabeta/search/searcher.h"
#include "engine/players/player.h"

namespace outflank::engine {

struct AlphaBetaOptions {
  alphabeta::SearchOptions search;
  alphabeta::SearchLimits limits;
  int skill = 0;  // a level of engine/skill.h, in place of the limits; 0 is none
};

// A model under alpha-beta search, with values in discs.
std::unique_ptr<Player> alphabeta_player(const model::Model& model, const AlphaBetaOptions& options,
                                         const Interrupt& interrupt);

}  // namespace outflank::engine
