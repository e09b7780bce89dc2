#pragma once

// What `analyze` prints, as text or as JSON.

#include <optional>
#include <vector>

#include "engine/analyst.h"

namespace outflank::cli {

// What was found at one position of a game.
struct Finding {
  int game = 0;  // from 1
  int ply = 0;   // the moves and passes before it
  Position position;
  engine::Decision decision;
  std::vector<engine::Candidate> best;
  std::optional<Move> played;
  std::optional<engine::MoveLoss> loss;  // of the move played
};

// The moves of a game that lost most. The player's estimates and the solver's facts are not on one scale.
struct Mistakes {
  // Keeps up to `count` of each kind, worst first.
  Mistakes(const std::vector<Finding>& findings, int count);

  std::vector<Finding> estimated;
  std::vector<Finding> exact;
};

void print_json(const Finding& finding, const std::optional<Mistakes>& mistakes = std::nullopt);

// The board and its best moves.
void print_position(const Finding& finding);

// One line, under a heading at the first ply.
void print_row(const Finding& finding);

void print_mistakes(const Mistakes& mistakes);

}  // namespace outflank::cli
