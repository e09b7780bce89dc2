#pragma once

// A position as Edax writes it in PGN, "8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1": the rows from the last to the
// first, with p for Black, P for White and a count for empty squares, and then the side to move.

#include <string>
#include <string_view>

#include "rules/position.h"

namespace outflank::records {

// Throws InputError if the text is not a position.
Position parse_fen(std::string_view text);

std::string to_fen(const Position& position);

}  // namespace outflank::records
