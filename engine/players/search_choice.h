#pragma once

// How a model's search is chosen: MCTS or alpha-beta, and the defaults that go with it.

#include <set>
#include <string>

#include "engine/players/model_options.h"
#include "model/evaluator.h"

namespace outflank::engine {

// Where a player that names no limit gets one.
enum class DefaultLimit {
  kFixedSize,  // 200 simulations or 8 plies, so that matches stay comparable
  kOneSecond,
  kGameClock,
  kControllerDepth,
};

// What was asked for, with nothing filled in.
struct SearchRequest {
  ModelPlayerOptions options;
  std::set<std::string> given;  // the keys that were written
  DefaultLimit default_limit = DefaultLimit::kFixedSize;
  int controller_depth = 0;

  [[nodiscard]] bool names_limit() const;
  [[nodiscard]] bool is_limited_by(DefaultLimit limit) const {
    return !names_limit() && default_limit == limit;
  }
  [[nodiscard]] bool is_timed() const;

  // Asks for alpha-beta, and drops every limit.
  void switch_to_alphabeta();
};

// The options with every default filled in. `search` stays "auto" only if the choice waits for a model that
// is not loaded yet. Throws InputError if the model does not suit the search that was asked for.
ModelPlayerOptions choose_search(const SearchRequest& request, const model::Model* model);

}  // namespace outflank::engine
