#pragma once

// A review, put into records.

#include <string>

#include "engine/game_reviewer.h"

namespace outflank::engine {

// Such as "6 discs", "2.5 discs" or, from a player that has only values, "0.25".
std::string loss_text(const MoveLoss& loss);

// The game with each move's value, and at each fault a comment and the better line.
records::Record annotated(records::Record game, const GameLosses& losses, const std::string& annotator);

}  // namespace outflank::engine
