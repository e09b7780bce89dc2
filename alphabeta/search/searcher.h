#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "alphabeta/search/tuning.h"
#include "common/interrupt.h"
#include "model/evaluator.h"
#include "rules/position.h"

namespace outflank::alphabeta {

struct SearchOptions {
  bool selective = true;  // if not, the search is full width, and solves nothing early
  int threads = 1;        // one means the caller's own
  int memory_mb = 64;     // the most that its tables take; a short search takes less
  Tuning tuning;

  // Called on the caller's thread every millisecond or so. It may raise the interrupt.
  std::function<void()> on_poll;
};

// A search ends at the first limit that it meets, or once it is exact. 0 is no limit.
struct SearchLimits {
  int depth = 0;
  std::int64_t nodes = 0;
  double seconds = 0;
  int lines = 1;  // how many of the best moves to find, all at one depth
};

struct Line {
  Move move = kPass;
  float discs = 0;                 // the final margin after it, for the side that plays it
  std::vector<Move> continuation;  // the play expected after it, passes included
};

struct SearchResult {
  std::vector<Line> lines;  // best first
  int depth = 0;            // of the last finished iteration; at most the empty squares
  bool exact = false;
  int confidence = 0;  // in percent, for a search that reaches the end of the game; otherwise 0
  std::int64_t nodes = 0;
};

// Alpha-beta over a learned network, by iterative deepening from the midgame to an exact solution. See
// docs/search.md. With one thread and no clock, the result after clear() is the same on every processor.
class Searcher {
 public:
  using Listener = std::function<void(const SearchResult&)>;

  // Whether the model is a pattern network.
  static bool serves(const model::Model& model);

  // Throws std::invalid_argument unless it serves() the model.
  Searcher(const model::Model& model, const SearchOptions& options, const Interrupt& interrupt);
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;
  ~Searcher();

  // The side to move must be able to place a disc. A search that is interrupted answers with the best that it
  // has found, which is never less than one ply.
  SearchResult search(const Position& position, const SearchLimits& limits,
                      const Listener& on_iteration = {});

  // Forgets earlier searches.
  void clear();

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace outflank::alphabeta
