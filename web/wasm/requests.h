#pragma once

// The engine's side of the page's requests. ../app/engine/protocol.ts gives their arguments and replies.

#include <functional>
#include <memory>

#include "alphabeta/search/searcher.h"
#include "book/book.h"
#include "engine/candidate.h"
#include "model/weights.h"
#include "web/game_json.h"

namespace outflank::web {

// These need no model.
Json replay_game(const Json& request, const book::Book& book);
Json read_games(const Json& request, const Game& game);
Json write_game(const Json& request, const Game& game);

// These need the model.
class Searches {
 public:
  // Receives each iteration of a long search.
  using Progress = std::function<void(const Json&)>;

  // A search asks `is_unwanted` all the time, and ends at its first yes.
  Searches(const std::shared_ptr<const model::Weights>& weights, const book::Book& book, Progress progress,
           bool (*is_unwanted)());

  // Before each request, since the last may have been stopped.
  void resume() { stop_.lower(); }

  Json opening(const Json& request);
  Json move(const Json& request);
  Json hint(const Json& request);
  Json analyse(const Json& request);
  Json judge(const Json& request);
  Json review(const Json& request);
  Json network(const Json& request) const;

 private:
  [[nodiscard]] Position position_of(const Json& request) const;
  Json rank_every_move(const Json& request, std::vector<engine::Candidate>& ranked, bool reports);

  model::Model model_;
  const book::Book& book_;
  Progress progress_;
  Interrupt stop_;
  alphabeta::Searcher searcher_;
};

}  // namespace outflank::web
