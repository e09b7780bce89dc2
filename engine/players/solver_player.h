#pragma once

#include <memory>

#include "engine/players/player_kind.h"

namespace outflank::engine {

struct EndgameOptions {
  int empties = 0;     // the solver plays from here
  double seconds = 0;  // for a move, the solver's try included; 0 is no limit
};

// Lets the exact solver play the endgame for `midgame`. With a time limit, the solver is tried only where it
// has a chance, and `midgame` gets the time that is left if it fails.
std::unique_ptr<Player> with_solver(std::unique_ptr<Player> midgame, const EndgameOptions& options,
                                    const PlayerContext& context);

// Throws InputError, as PlayerKind::check_plays() does, for a game that the solver does not play.
void check_has_solver(const Game& game);

}  // namespace outflank::engine
