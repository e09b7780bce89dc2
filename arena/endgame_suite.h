#pragma once

#include <algorithm>
#include <optional>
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

// The same for the value alone. It needs only each position's own score, so it can afford earlier positions.
class ValueSuite {
 public:
  static constexpr int kPositions = 200;

  // The most empty squares, of 12, 14 and so on to 20, whose positions should be solved in this time.
  static int affordable_empties(const Game& game, double seconds);

  // The solver must play the game. No position has more than half the board empty.
  ValueSuite(const Game& game, int empties) : game_(game), empties_(std::min(empties, game.squares() / 2)) {}

  void prepare(double seconds, const Interrupt& interrupt);
  [[nodiscard]] bool ready() const { return positions_.size() == kPositions; }

  [[nodiscard]] int empties() const { return empties_; }
  [[nodiscard]] const std::vector<Position>& positions() const { return positions_; }

  // How far the network's value, read as discs, is from the exact score, on average. There is no search.
  // Nothing for a value that says only who wins.
  [[nodiscard]] std::optional<double> disc_error(const model::Model& model) const;

 private:
  Game game_;
  int empties_;
  int games_played_ = 0;
  std::vector<Position> positions_;
  std::vector<int> scores_;
};

}  // namespace outflank::arena
