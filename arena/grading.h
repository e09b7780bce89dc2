#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/players/player_spec.h"

namespace outflank::arena {

// A position that comes with a score, but with none for its moves, may be far from the end. Its move is
// graded only if it has at most this many empty squares.
inline constexpr int kMostEmptiesToSolveUnasked = 22;

// How a player's moves and values compare with perfect play.
struct Grades {
  int positions = 0;
  int moves = 0;  // the positions whose move was graded
  int best_moves = 0;
  int results_kept = 0;  // a win stayed a win, and a draw a draw; a lost position cannot be spoiled
  int discs_lost = 0;

  // Nothing for a player that estimates no discs. The slope is of the exact score on the estimate, by least
  // squares through zero, so it is above 1 for a player that understates.
  std::optional<double> mean_disc_error;
  std::optional<double> disc_slope;

  std::string failure;  // what an external engine did to end the grading early
};

// The position that a record sets: its last, or its first with at most `empties` empty squares, after any
// forced pass. The record's scores are kept only if they are for that position. Nothing if the game is over
// there, or stops before.
std::optional<engine::LiveGame> problem_of(const records::Record& record, std::optional<int> empties);

struct GradingOptions {
  std::uint64_t seed = 0;
  int threads = 1;
  std::function<void(int graded)> progress;  // called often, from one thread
};

// Scores come from the problems, and from the solver where they give none. An interrupt ends the grading with
// the positions finished so far.
Grades grade(const engine::PlayerSpec& spec, const std::vector<engine::LiveGame>& problems,
             const GradingOptions& options, const Interrupt& interrupt);

}  // namespace outflank::arena
