#pragma once

#include <optional>
#include <vector>

#include "rules/square.h"

namespace outflank::engine {

// A move with its evaluation and principal variation, for the side that makes it.
struct Candidate {
  Move move = kPass;
  std::optional<float> value;   // from -1 to 1; nothing from a player that does not evaluate positions
  std::optional<double> discs;  // the final margin, from the solver or a player that estimates one
  bool exact = false;           // `discs` is the margin under perfect play
  std::vector<Move> line;       // the play expected after the move, passes included

  // The value of an exact margin is its sign; that of an estimate is on the linear scale of a board of
  // this size.
  static Candidate solved(Move move, int margin);
  static Candidate estimated(Move move, double margin, int size);

  // The discs, for protocols that must have some. A value that only says who wins is read through the tanh.
  [[nodiscard]] double margin() const;

  // The same evaluation, for the other side of a two-player game.
  [[nodiscard]] Candidate negated() const;
};

}  // namespace outflank::engine
