#pragma once

// A position of any game on one line, as OBF has it: the cells from a1, a space, and the side to move.

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "rules/position.h"

namespace outflank::records {

// The seat of a letter or a name, in either case: X, *, B or Black, O, W or White, and so on.
std::optional<Seat> seat_named(std::string_view word, int players = 2);

// A position of two players from its cells as any program writes them, on a board of any size. It is of
// Reversi without the limit on discs if `game` is Reversi, and else of Othello. Throws InputError.
Position position_of_cells(std::string cells, Seat to_move, const Game& game);

// The discs that Black and White have left to place, in a game that limits them.
using Supplies = std::array<int, 2>;

// The cells may be in groups or rows. The side is a seat's letter or name, and whatever follows a semicolon
// is ignored. Without `supplies`, each side has the discs for its turns of the empty squares, as it has in a
// game with no passes. Throws InputError unless the text is a position of this game.
Position parse_position(std::string_view text, const Game& game, std::optional<Supplies> supplies = {});

std::string position_text(const Position& position);

}  // namespace outflank::records
