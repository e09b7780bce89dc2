#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "common/thread_pool.h"
#include "engine/analyst.h"

namespace outflank::engine {

// By ply. There is none for a move that was given, or that the player cannot judge.
using GameLosses = std::vector<std::optional<MoveLoss>>;

// Finds what moves gave away. A pattern model that names no limit or search does so by review_move(), with
// the same answers on any number of threads. Any other player uses its own search. Once the interrupt is
// raised, its methods throw Interrupted.
class GameReviewer {
 public:
  GameReviewer(const PlayerSpec& spec, const AnalystOptions& options, const Interrupt& interrupt);

  // `on_progress` gets the share that is done, on the caller's thread.
  GameLosses review(const records::Record& game, const std::function<void(double)>& on_progress = {});

  std::optional<MoveLoss> review(const LiveGame& game, Move played);

 private:
  MoveLoss search(alphabeta::Searcher& searcher, const Position& position, Move played) const;

  AnalystOptions options_;
  const Interrupt& interrupt_;
  std::optional<Analyst> analyst_;             // for any other player
  std::deque<alphabeta::Searcher> searchers_;  // for the default review: one a thread
  ThreadPool pool_;
};

}  // namespace outflank::engine
