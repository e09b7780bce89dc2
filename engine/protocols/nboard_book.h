#pragma once

// What the NBoard protocol does with a player's book.

#include <string>

#include "engine/players/player_spec.h"

namespace outflank::engine {

// The answer to `hint`, as `book` lines. Empty unless the player's book has values for so many moves.
std::string nboard_book_lines(const PlayerSpec& player, const Position& position, int count);

// For `learn`: counts the game, searches its first few positions beyond the book, and saves that. Only a
// .book file learns. Throws InputError if it cannot be saved.
void learn_game(const PlayerSpec& player, const records::Record& game, int threads);

}  // namespace outflank::engine
