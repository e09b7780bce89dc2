#pragma once

// What `analyze` prints, as text or as JSON.

#include <optional>
#include <vector>

#include "engine/players/player.h"
#include "engine/review.h"

namespace outflank::cli {

// What was found at one position of a game.
struct Finding {
  int game = 0;  // from 1
  int ply = 0;   // the moves and passes before it
  Position position;
  engine::Decision decision;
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

void print_json(const Finding& finding, const records::Record& record,
                const std::optional<Mistakes>& mistakes = std::nullopt);

// The players, event and date, as far as the record has them.
void print_heading(const records::Record& record);

// The board and its best moves, for the side to move.
void print_position(const Finding& finding);

// One line, under a heading at the first ply. In a two-player game, these two give every value for Black.
void print_row(const Finding& finding);

// The board at each mistake with the better move and its line, and then the lists.
void print_mistakes(const Mistakes& mistakes, const records::Record& record);

}  // namespace outflank::cli
