#pragma once

#include <cstdint>

#include "rules/position.h"

namespace outflank::inline rules {

// Perft: the number of leaves of the game tree `depth` plies below a position. A pass is a ply, and a game
// that ends sooner is one leaf. Every leaf is counted afresh, with no table or symmetry, so this also
// measures move generation.
std::uint64_t perft(const Position& position, int depth, int threads = 1);

}  // namespace outflank::inline rules
