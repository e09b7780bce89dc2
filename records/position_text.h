#pragma once

// A position of any game on one line, as OBF has it: the cells from a1, a space, and the side to move.

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "rules/position.h"

namespace outflank::records {

// The discs that Black and White have left to place, in a game that limits them.
using Supplies = std::array<int, 2>;

// The cells may be in groups or rows. The side is a seat's letter or name, and whatever follows a semicolon
// is ignored. Without `supplies`, each side has the discs for its turns of the empty squares, as it has in a
// game with no passes. Throws InputError unless the text is a position of this game.
Position parse_position(std::string_view text, const Game& game, std::optional<Supplies> supplies = {});

std::string position_text(const Position& position);

}  // namespace outflank::records
