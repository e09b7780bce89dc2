#pragma once

#include <string_view>

#include "arena/match.h"

namespace outflank::arena {

inline MatchResult match_between(const engine::PlayerSpec& first, std::string_view second, int size,
                                 const MatchOptions& options, const Interrupt& interrupt = Interrupt()) {
  Openings openings(size, options.seed);
  return play_match(first, engine::PlayerSpec::parse(second), openings, options, interrupt);
}

}  // namespace outflank::arena
