#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "alphabeta/solver/solver.h"
#include "book/values.h"
#include "engine/players/player_spec.h"
#include "engine/review.h"

namespace outflank::engine {

struct AnalystOptions {
  Game game;
  int threads = 1;
  int exact_empties = 0;  // the solver judges from here, or from wherever the player itself is exact
  std::uint64_t seed = 0;
};

// Multi-PV analysis with any player, for hints and for the review of a game. What the player's own search
// does not give, it finds by asking the player or the solver about the position after each move. Once the
// interrupt is raised, its methods answer in haste or throw Interrupted.
class Analyst {
 public:
  Analyst(const PlayerSpec& spec, const AnalystOptions& options, const Interrupt& interrupt);

  [[nodiscard]] Player& player() const { return *player_; }

  // Up to `count` moves, best first; none after the end. `decision` is the player's in this position, best
  // made with Turn::lines = `count`.
  std::vector<Candidate> best_moves(const LiveGame& game, const Decision& decision, int count);

  // The same, without the work of making each move's line longer.
  std::vector<Candidate> ranked_moves(const LiveGame& game, const Decision& decision, int count);

  // What a move gives away, with both moves' lines. Nothing if neither the player nor the solver can judge
  // it.
  std::optional<MoveLoss> loss(const LiveGame& game, Move played, std::uint64_t seed);

  // For a book. The side to move can place a disc, and the player evaluates positions. It never answers in
  // haste.
  std::vector<book::ValuedMove> value_every_move(const LiveGame& game);

 private:
  [[nodiscard]] bool solves(const Position& position) const;
  [[nodiscard]] bool can_evaluate(const Position& position) const;
  Candidate evaluate(const LiveGame& game, Move move, bool in_discs);
  void lengthen(LiveGame game, Candidate& candidate);
  Decision reply_at(const LiveGame& game);
  alphabeta::Solution solve(const Position& position);

  PlayerTraits traits_;
  std::optional<PlayerSpec> replier_spec_;
  AnalystOptions options_;
  const Interrupt& interrupt_;
  std::unique_ptr<Player> player_;
  std::unique_ptr<Player> replier_;  // these two are made when first needed
  std::optional<alphabeta::Solver> solver_;
};

}  // namespace outflank::engine
