#pragma once

#include <vector>

#include "common/interrupt.h"
#include "model/evaluator.h"
#include "records/record.h"

namespace outflank::arena {

// A measure of a network that no match can add noise to: a fixed set of endgame positions, with the exact
// score of every move. They are made from a fixed seed, so they are the same in every run of a game, on any
// machine.
class EndgameSuite {
 public:
  static constexpr int kPositions = 400;

  // The solver must play the game.
  explicit EndgameSuite(const Game& game) : game_(game) {}

  // Makes and solves more positions, for at most about this long. What is solved is kept.
  void prepare(double seconds, const Interrupt& interrupt);
  [[nodiscard]] bool ready() const { return problems_.size() == kPositions; }

  // Each has a start, and its scores for every legal move.
  [[nodiscard]] const std::vector<records::Record>& problems() const { return problems_; }

  // The discs that the policy's first choice loses against perfect play, on average. There is no search.
  [[nodiscard]] double disc_loss(const model::Model& model) const;

 private:
  Game game_;
  int games_played_ = 0;
  std::vector<records::Record> problems_;
};

}  // namespace outflank::arena
