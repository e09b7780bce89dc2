#pragma once

#include "rules/game.h"

namespace outflank::alphabeta {

// Estimates are in 32nds of a disc.
inline constexpr int kDisc = 32;

// Beyond any value of any search.
inline constexpr int kInfinity = 2 * kDisc * kMaxSize * kMaxSize + 1;

}  // namespace outflank::alphabeta
