#pragma once

// Time management: how much of a game's clock one move gets.

#include "rules/position.h"

namespace outflank::engine {

// The clock of the side to move.
struct TimeLeft {
  double seconds = 0;
  double increment = 0;  // added after each move (Fischer's clock)
  int moves = 0;         // to be made before the clock is refilled; 0 if it must last the whole game
};

// About the most empty squares from which the exact solver ends in this time, on one core.
int solvable_empties(double seconds);

// The time to spend on this move; always above 0. It is spread over the moves before the endgame is solved,
// since those after it cost next to nothing, and a reserve is kept for delays outside the search.
double time_for_move(const TimeLeft& clock, const Position& position);

}  // namespace outflank::engine
