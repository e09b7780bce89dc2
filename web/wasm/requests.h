#pragma once

// The engine's side of the page's requests. ../app/engine/protocol.ts gives their arguments and replies.

#include <functional>
#include <memory>

#include "alphabeta/search/searcher.h"
#include "model/weights.h"
#include "web/game_json.h"

namespace outflank::web {

// These need only the rules.
Json replay_game(const Json& request, const Game& game);
Json read_games(const Json& request, const Game& game);
Json write_game(const Json& request, const Game& game);

// These need the model.
class Searches {
 public:
  // Receives each iteration of a long search.
  using Progress = std::function<void(const Json&)>;

  Searches(const std::shared_ptr<const model::Weights>& weights, Progress progress);

  Json opening(const Json& request);
  Json move(const Json& request);
  Json hint(const Json& request);
  Json analyse(const Json& request);
  Json judge(const Json& request);
  Json network(const Json& request) const;

 private:
  [[nodiscard]] Position position_of(const Json& request) const;
  alphabeta::SearchResult search_every_move(const Json& request, const alphabeta::Searcher::Listener& report);

  model::Model model_;
  Progress progress_;
  Interrupt never_;  // the page stops a search by ending its worker
  alphabeta::Searcher searcher_;
};

}  // namespace outflank::web
