#include "engine/game_reviewer.h"

#include <algorithm>
#include <atomic>

#include "common/random.h"

namespace outflank::engine {
namespace {

bool takes_default_review(const PlayerSpec& spec) {
  return spec.traits().leaves_search_open && spec.model() != nullptr &&
         alphabeta::Searcher::serves(*spec.model());
}

}  // namespace

GameReviewer::GameReviewer(const PlayerSpec& spec, const AnalystOptions& options, const Interrupt& interrupt)
    : options_(options), interrupt_(interrupt), pool_(takes_default_review(spec) ? options.threads : 1) {
  if (!takes_default_review(spec)) analyst_.emplace(spec.adviser().value_or(spec), options, interrupt);
  while (!analyst_ && searchers_.size() < pool_.size())
    searchers_.emplace_back(*spec.model(), alphabeta::SearchOptions(), interrupt);
}

GameLosses GameReviewer::review(const records::Record& game, const std::function<void(double)>& on_progress) {
  std::vector<LiveGame> before = {LiveGame(game.start)};
  for (const Move move : game.moves) before.emplace_back(LiveGame(before.back())).play(move);

  // The whole ending is one task, since each position's table speeds up the one before it.
  std::vector<std::vector<int>> tasks(1);
  for (int ply = static_cast<int>(game.moves.size()) - 1; ply >= game.given_plies; --ply) {
    if (before[ply].position().empties() > kReviewEndgameEmpties) tasks.emplace_back();
    tasks.back().push_back(ply);
  }
  GameLosses losses(game.moves.size());
  std::atomic<int> done = 0;
  pool_.run(static_cast<int>(tasks.size()), [&](int task, int thread) {
    if (!analyst_) searchers_[thread].clear();
    for (const int ply : tasks[task]) {
      const Move played = game.moves[ply];
      losses[ply] =
          analyst_ ? review(before[ply], played) : search(searchers_[thread], before[ply].position(), played);
      ++done;
      if (on_progress && thread == 0) on_progress(1.0 * done / game.moves.size());
    }
  });
  return losses;
}

std::optional<MoveLoss> GameReviewer::review(const LiveGame& game, Move played) {
  if (!analyst_) {
    searchers_.front().clear();
    return search(searchers_.front(), game.position(), played);
  }
  std::optional<MoveLoss> loss =
      analyst_->loss(game, played, Random(options_.seed).fork(game.record().moves.size()).next());
  if (interrupt_.raised()) throw Interrupted();
  return loss;
}

MoveLoss GameReviewer::search(alphabeta::Searcher& searcher, const Position& position, Move played) const {
  MoveLoss loss = review_move(searcher, position, played, options_.exact_empties);
  if (interrupt_.raised()) throw Interrupted();
  return loss;
}

}  // namespace outflank::engine
