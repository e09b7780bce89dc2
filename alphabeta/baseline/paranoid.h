#pragma once

#include "alphabeta/baseline/baseline.h"
#include "alphabeta/team.h"

namespace outflank::alphabeta {

// The baseline in Royal Reversi: Sturtevant and Korf's paranoid alpha-beta, in which every other seat is
// taken to play against the mover. `depth` counts every seat's moves, and 0 is no limit. The side to move
// must be able to place a cube.
BaselineChoice paranoid_choice(const Position& position, int depth, SearchThread& thread);

}  // namespace outflank::alphabeta
