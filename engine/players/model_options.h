#pragma once

// The options of the player `model`, as they are written.

#include <cstdint>
#include <set>
#include <string>

#include "alphabeta/search/tuning.h"
#include "common/settings.h"
#include "mcts/searcher.h"

namespace outflank::engine {

// A limit of 0 is none.
struct ModelPlayerOptions {
  std::string search = "auto";
  mcts::PlayOptions mcts;  // its `seconds` and `memory_mb` serve both searches
  int depth = 0;
  std::int64_t nodes = 0;
  bool selective = true;
  int skill = 0;
  alphabeta::Tuning tuning;
  int threads = 0;  // 0 takes what it is given
  int solve_empties = 0;

  void declare(Settings& settings);

  // Sets `search` if one of the `given` options belongs to a single search. Throws InputError if they
  // contradict each other.
  void check(const std::set<std::string>& given);
};

// The search that an option belongs to: "mcts", "alphabeta", or "auto" for either.
std::string search_of(const std::string& key);

// Whether an option is one of alpha-beta's constants, and has its default value.
bool is_untuned(const ModelPlayerOptions& options, const std::string& key);

}  // namespace outflank::engine
