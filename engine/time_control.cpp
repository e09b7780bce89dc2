#include "engine/time_control.h"

#include <algorithm>
#include <cmath>

namespace outflank::engine {
namespace {

constexpr double kReserveSeconds = 0.03;  // for one hiccup of the system's scheduler
constexpr double kSecondsLostPerMove = 0.002;
constexpr double kLargestShare = 0.9;
constexpr double kLeastSeconds = 1e-4;

// The whole endgame is budgeted as this many moves: the first solve gets one share, and may need a second
// try.
constexpr int kEndgameMoves = 3;

int own_moves(int plies, const Position& position) {
  return (std::max(plies, 0) + position.players() - 1) / position.players();
}

}  // namespace

int solvable_empties(double seconds) {
  // A typical solve takes 0.15 s at 20 empties, and e times as long for each one more.
  return static_cast<int>(20 + std::log(std::max(seconds, kLeastSeconds) / 0.15));
}

double time_for_move(const TimeLeft& clock, const Position& position) {
  const int solved_from = position.traits().has_solver ? solvable_empties(clock.seconds / kEndgameMoves) : 0;
  int moves = own_moves(position.empties(), position);
  int costly_moves = own_moves(position.empties() - solved_from, position) + kEndgameMoves;
  if (clock.moves > 0) {
    moves = std::min(moves, clock.moves);
    costly_moves = std::min(costly_moves, clock.moves);
  }
  const double usable =
      std::max(clock.seconds - kReserveSeconds - kSecondsLostPerMove * moves, clock.seconds / 10);
  return std::max(std::min(usable / costly_moves + clock.increment, kLargestShare * usable), kLeastSeconds);
}

}  // namespace outflank::engine
