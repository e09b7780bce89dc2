#pragma once

// How tournament shows its result: as a ranking and a cross table, or as one JSON line a player.

#include <string>
#include <vector>

#include "arena/tournament.h"

namespace outflank::cli {

// `names` are the players' short ones, in the order in which they were entered.
void print_tournament(const arena::TournamentResult& result, const std::vector<std::string>& names);
void print_tournament_json(const arena::TournamentResult& result, const std::vector<std::string>& names,
                           const std::vector<engine::PlayerSpec>& players);

}  // namespace outflank::cli
