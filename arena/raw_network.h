#pragma once

#include <span>
#include <vector>

#include "mcts/searcher.h"

namespace outflank::arena {

// The network's own policy and value for each position, with no search, through the evaluator that self-play
// uses.
std::vector<mcts::Analysis> ask_network(model::Model model, std::span<const Position> positions);

}  // namespace outflank::arena
