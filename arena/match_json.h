#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "arena/match.h"

namespace outflank::arena {

// The fields that docs/evaluation.md lists for a match. It must have games.
nlohmann::ordered_json match_json(const std::string& player, const std::string& opponent,
                                  const MatchResult& match);

}  // namespace outflank::arena
