#pragma once

#include <cstdint>
#include <memory>

#include "common/interrupt.h"
#include "rules/position.h"

namespace outflank::alphabeta {

struct BaselineOptions {
  int depth = 0;       // moves to look ahead, passes not counted; 0 is no limit
  double seconds = 0;  // the time for a move; 0 is no limit

  // Once this is raised, a search ends as if its time were up.
  const Interrupt* interrupt = nullptr;
};

struct BaselineChoice {
  Move move = kPass;  // kPass if there is none to make, the game's end included
  double score = 0;   // the expected final margin in discs, for the side to move
  bool exact = false;
  int depth = 0;  // the deepest search that finished; the number of empties if exact
  std::uint64_t nodes = 0;
};

// The alpha-beta player that results are quoted against, for one thread at a time. At depth N it plays
// perfectly from 2N empties. Without a clock its move and score depend on the position alone, and must never
// change: a signature test pins them. Royal Reversi has its own search, in paranoid.h.
class Baseline {
 public:
  // Throws std::invalid_argument if the options set no limit at all.
  explicit Baseline(const BaselineOptions& options);
  Baseline(Baseline&&) noexcept;
  Baseline& operator=(Baseline&&) noexcept;
  ~Baseline();

  BaselineChoice choose(const Position& position);

  // In place of the options' time for a move, from now on. 0 needs a depth.
  void set_seconds(double seconds);

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace outflank::alphabeta
