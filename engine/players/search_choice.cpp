#include "engine/players/search_choice.h"

#include <algorithm>
#include <cmath>

#include "alphabeta/search/searcher.h"
#include "common/error.h"

namespace outflank::engine {
namespace {

// The model's own settings for MCTS, with the options that were written on top.
mcts::PlayOptions mcts_options_for(SearchRequest request, const model::Model& model) {
  mcts::PlayOptions options = mcts::PlayOptions::of(model);
  Settings written;
  Settings chosen;
  request.options.mcts.declare(written);
  options.declare(chosen);
  for (const auto& [key, value] : written.values()) {
    if (request.given.contains(key)) chosen.set(key, value);
  }
  return options;
}

std::string search_for(const SearchRequest& request, const model::Model* model) {
  if (request.options.search != "auto") return request.options.search;
  if (!request.is_timed() && !request.is_limited_by(DefaultLimit::kControllerDepth)) return "mcts";
  if (model == nullptr) return "auto";
  return alphabeta::Searcher::serves(*model) ? "alphabeta" : "mcts";
}

void fill_in_limit(ModelPlayerOptions& options, const SearchRequest& request) {
  constexpr int kDefaultDepth = 8;
  switch (request.default_limit) {
    case DefaultLimit::kFixedSize:
      options.depth = kDefaultDepth;
      break;
    case DefaultLimit::kOneSecond:
      options.mcts.seconds = 1;
      break;
    case DefaultLimit::kGameClock:
      break;
    case DefaultLimit::kControllerDepth:
      options.depth = request.controller_depth;
      // For MCTS, depth 4 gives the default search, and every two more double it.
      options.mcts.simulations = static_cast<int>(std::min(50 * std::exp2(options.depth / 2.0), 1e6));
      break;
  }
}

}  // namespace

bool SearchRequest::names_limit() const {
  return given.contains("simulations") || options.mcts.seconds > 0 || options.depth > 0 ||
         options.nodes > 0 || options.skill > 0;
}

bool SearchRequest::is_timed() const {
  return options.mcts.seconds > 0 || is_limited_by(DefaultLimit::kOneSecond) ||
         is_limited_by(DefaultLimit::kGameClock);
}

void SearchRequest::switch_to_alphabeta() {
  options.search = "alphabeta";
  options.mcts.seconds = 0;
  options.nodes = options.depth = options.skill = 0;
  given.erase("simulations");
  default_limit = DefaultLimit::kFixedSize;
}

ModelPlayerOptions choose_search(const SearchRequest& request, const model::Model* model) {
  constexpr int kSolveOnClockEmpties = 32;  // with_solver() tries only as far as the time allows
  ModelPlayerOptions options = request.options;
  options.search = search_for(request, model);
  if (options.search == "alphabeta" && model != nullptr && !alphabeta::Searcher::serves(*model)) {
    throw InputError(
        "alpha-beta needs a pattern network of a two-player game; this model takes simulations=N or "
        "seconds=S");
  }
  if (options.search == "mcts" && model != nullptr && !model->search_settings.empty())
    options.mcts = mcts_options_for(request, *model);
  if (!request.names_limit()) fill_in_limit(options, request);
  if (options.search == "alphabeta" && !request.given.contains("memory_mb"))
    options.mcts.memory_mb = alphabeta::SearchOptions().memory_mb;
  if (!request.given.contains("solve_empties")) {  // alpha-beta solves by itself
    const bool solves =
        options.search == "mcts" && request.is_timed() && model != nullptr && model->game.traits().has_solver;
    options.solve_empties = solves ? kSolveOnClockEmpties : 0;
  }
  return options;
}

}  // namespace outflank::engine
