#include "engine/players/alphabeta_player.h"

#include <algorithm>
#include <utility>

#include "engine/review.h"
#include "engine/skill.h"

namespace outflank::engine {
namespace {

Decision decision_of(const alphabeta::SearchResult& result, const Turn& turn) {
  std::vector<Candidate> best = candidates_of(result, turn.game->position().size());
  Decision decision = Decision::of(best.front());
  decision.depth = result.depth;
  decision.confidence = result.confidence;
  decision.nodes = result.nodes;
  best.resize(std::min<std::size_t>(best.size(), turn.lines));
  decision.best = std::move(best);
  return decision;
}

class AlphaBetaPlayer : public SerialPlayer {
 public:
  AlphaBetaPlayer(const model::Model& model, const AlphaBetaOptions& options, const Interrupt& interrupt)
      : options_(options), searcher_(model, options.search, interrupt) {}

  // What it leaves in the transposition table speeds up the next search, whatever the opponent plays.
  void ponder(const LiveGame& game) override {
    if (game.position().can_place() && options_.skill == 0)
      searcher_.search(game.position(), {.depth = options_.limits.depth, .nodes = options_.limits.nodes});
  }

  void new_game(int slot) override {
    if (slot == slot_) searcher_.clear();
  }

 protected:
  Decision choose(const Turn& turn) override {
    // There is one table, so games that take turns must not see each other's searches.
    if (std::exchange(slot_, turn.slot) != turn.slot) searcher_.clear();
    const Position& position = turn.game->position();
    alphabeta::SearchLimits limits = options_.limits;
    limits.seconds = turn.time_limit(limits.seconds);
    limits.lines = std::max(turn.lines, 1);
    if (options_.skill > 0)
      return decision_of(search_at_skill(searcher_, position, options_.skill, turn.seed, limits.seconds),
                         turn);
    const auto report = [&](const alphabeta::SearchResult& result) {
      if (turn.on_iteration) turn.on_iteration(decision_of(result, turn));
    };
    return decision_of(searcher_.search(position, limits, report), turn);
  }

 private:
  AlphaBetaOptions options_;
  alphabeta::Searcher searcher_;
  int slot_ = 0;  // whose game the table holds
};

}  // namespace

std::unique_ptr<Player> alphabeta_player(const model::Model& model, const AlphaBetaOptions& options,
                                         const Interrupt& interrupt) {
  return std::make_unique<AlphaBetaPlayer>(model, options, interrupt);
}

}  // namespace outflank::engine
