#pragma once

// What both ends of the NBoard protocol share: its moves, and the clock that it implies.

#include <string>
#include <vector>

#include "records/record.h"

namespace outflank::engine {

// Such as "F5" or "PA".
std::string nboard_move(Move move, int size);

// The fields of "F5/1.50/0.2", or of Edax's "f5 1.50 0.2": the move, then perhaps its evaluation and time.
// There are always at least three; one that is missing is empty.
std::vector<std::string> nboard_fields(const std::string& text);

// Charges a move to a GGF clock. The extension is granted once, when the main time has run out.
void charge(records::TimeControl& clock, Move move, double seconds);

}  // namespace outflank::engine
