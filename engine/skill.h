#pragma once

// Skill levels for people to play against, from a child's first game to full strength.

#include <cstdint>
#include <span>
#include <string_view>

#include "alphabeta/search/searcher.h"

namespace outflank::engine {

// A weak level searches little, and draws its move from a softmax over the moves' values in discs. So it errs
// as people do: often by a little, and seldom by a lot. No level has a time, so each is the same on any
// machine.
struct SkillLevel {
  std::string_view name;
  std::string_view description;
  int depth = 0;  // these two limit the search; 0 is no limit
  int nodes = 0;
  float temperature = 0;  // of the softmax, in discs
  float greed = 0;        // what a flipped disc seems to be worth: a beginner's mistake
};

inline constexpr int kTopSkill = 12;

// Weakest first: level N is element N - 1.
std::span<const SkillLevel> skill_levels();

// The search of a level from 1 to kTopSkill, with the move that it plays as the first line. The seed varies
// the play at every level. `seconds`, unless 0, cuts the search short; `on_iteration` gets the level's choice
// at each depth. The side to move can place a disc.
alphabeta::SearchResult search_at_skill(alphabeta::Searcher& searcher, const Position& position, int skill,
                                        std::uint64_t seed, double seconds = 0,
                                        const alphabeta::Searcher::Listener& on_iteration = {});

}  // namespace outflank::engine
