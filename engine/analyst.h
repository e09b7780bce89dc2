#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "alphabeta/solver/solver.h"
#include "engine/players/player_spec.h"

namespace outflank::engine {

// A move, and what it is worth to the side that makes it.
struct Candidate {
  Move move = kPass;
  std::optional<float> value;   // from -1 to 1; nothing from a player that does not judge positions
  std::optional<double> discs;  // the final margin, from the solver or a player that estimates one
  bool exact = false;
  std::vector<Move> line;  // the play expected after it, passes included

  // The discs, or else roughly those that the value stands for.
  [[nodiscard]] double margin() const { return expected_margin({{.value = value.value_or(0)}, discs}); }
};

// What a move that was played gave away, against the best one.
struct MoveLoss {
  Candidate played;
  Candidate best;

  [[nodiscard]] double value() const { return best.value.value_or(0) - played.value.value_or(0); }
  [[nodiscard]] double discs() const { return best.discs.value_or(0) - played.discs.value_or(0); }
};

struct AnalystOptions {
  Game game;
  int threads = 1;
  int exact_empties = 0;  // the solver judges from here, or from wherever the player itself is exact
  std::uint64_t seed = 0;
};

// A player that also explains itself: for hints, and for the review of a game. Once the interrupt is raised,
// its methods answer in haste or throw Interrupted.
class Analyst {
 public:
  Analyst(const PlayerSpec& spec, const AnalystOptions& options, const Interrupt& interrupt);

  [[nodiscard]] Player& player() const { return *player_; }

  // Up to `count` moves, best first, given the player's decision at this table. None after the end.
  std::vector<Candidate> best_moves(const LiveGame& live, const Decision& decision, int count);

  // Nothing if neither the player nor the solver can judge the move.
  std::optional<MoveLoss> loss(const LiveGame& live, const Decision& decision, Move played);

 private:
  [[nodiscard]] bool solves(const Position& position) const;
  [[nodiscard]] bool can_weigh(const Position& position) const;
  std::vector<Candidate> from_tree(const LiveGame& live, const Decision& decision, int count);
  Candidate weigh(const LiveGame& live, Move move);
  void lengthen(LiveGame live, Candidate& candidate);
  Decision reply_at(const LiveGame& live);
  alphabeta::Solution solve(const Position& position);

  PlayerSpec spec_;
  AnalystOptions options_;
  const Interrupt& interrupt_;
  std::unique_ptr<Player> player_;
  std::unique_ptr<Player> shallower_;        // the baseline as it sees the position after a move
  std::optional<alphabeta::Solver> solver_;  // both are made when first needed
};

// The decision's own move and value.
Candidate candidate_of(const Decision& decision);

}  // namespace outflank::engine
