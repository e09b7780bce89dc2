#pragma once

// Rates the earlier checkpoints of several runs on the scale of their final models, for a scaling plot. A
// round robin of them all would be mostly of games that one side always wins.

#include <vector>

#include "arena/match.h"
#include "arena/stats/ratings.h"

namespace outflank::arena {

class TournamentLog;

struct CheckpointField {
  std::vector<engine::PlayerSpec> players;
  std::vector<std::vector<int>> runs;  // each one's players, oldest first. The last is its final model
  std::vector<Pairing> pairings;       // the matches so far
};

inline constexpr int kMatchesOfACheckpoint = 3;

// Each earlier checkpoint plays the next of its own run, which links it to the final models. Then, as in a
// Swiss tournament, it plays the players of other runs that are rated nearest to it. The matches are added to
// the field's. `log` may be null.
void play_checkpoints(CheckpointField& field, Openings& openings, const MatchOptions& options,
                      TournamentLog* log, const Interrupt& interrupt);

// One fit of all the field's games, with the first run's final model at 0.
RatingFit fit_of(const CheckpointField& field);

}  // namespace outflank::arena
