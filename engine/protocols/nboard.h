#pragma once

// Moves as the NBoard protocol writes them.

#include <string>
#include <vector>

#include "rules/square.h"

namespace outflank::engine {

// Such as "F5" or "PA".
std::string nboard_move(Move move, int size);

// The fields of "F5/1.50/0.2", or of Edax's "f5 1.50 0.2": the move, then perhaps its evaluation and time.
// There are always at least two; one that is missing is empty.
std::vector<std::string> nboard_fields(const std::string& text);

}  // namespace outflank::engine
