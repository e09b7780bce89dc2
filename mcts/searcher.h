#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "common/interrupt.h"
#include "common/settings.h"
#include "mcts/node.h"
#include "model/evaluator.h"
#include "rules/position.h"

namespace outflank::mcts {

// The options of the search for play, which is tuned apart from self-play's.
struct PlayOptions {
  int simulations = 200;
  double seconds = 0;
  TreeOptions tree = {.exploration = 1, .fpu_reduction = 0, .max_weight = 0.35F, .policy_temperature = 2.2F};
  float wave = 0.05F;
  bool reuse_tree = true;
  bool quantised = true;
  int memory_mb = 1024;  // for all of a searcher's trees

  // The defaults for this model, which may have brought some of its own. Throws InputError if those are
  // wrong.
  static PlayOptions of(const model::Model& model);

  void declare(Settings& settings);
};

// The result of a search, from the point of view of the side to move.
struct Analysis {
  struct Choice {
    Move move = kPass;
    float probability = 0;       // its fraction of the visits, or the network's policy without a search
    std::optional<float> value;  // after it, for the side that plays it; nothing if the search did not try it
    std::vector<Move> line;      // the principal variation after the bare square, without passes
  };

  Move move = kPass;  // with its choice of lines; kPass also when the game is over
  float value = 0;
  std::vector<Choice> policy;  // every legal square, in rising order
  std::int64_t simulations = 0;
  std::vector<float> values;  // for every seat, Black first; only a model gives these
};

// Monte Carlo tree search (MCTS) for play and analysis: PUCT without noise, batched and threaded as
// mcts/wave.h describes. A search ends at its limit of simulations, time or memory, or when the root is
// solved.
class Searcher {
 public:
  struct Request {
    Position position;
    int slot = 0;  // from 0; a game keeps to one slot, whose tree is reused from move to move
    std::uint64_t seed = 0;
    double seconds = 0;  // a time limit on top of the options' own limit; 0 for none
  };

  // With one thread it starts none. An interrupted search returns its best move so far.
  Searcher(const model::Model& model, const PlayOptions& options, int threads, const Interrupt& interrupt);
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;
  ~Searcher();

  // How many games to search at once: enough to fill batches, few enough for the trees to fit in memory.
  [[nodiscard]] int slots() const;

  // The requests must be for different slots, and share batches. A position may be a finished game.
  std::vector<Analysis> search(std::span<const Request> requests);

  // Drops a slot's tree. Call it before a new game, so that no game depends on the one before.
  void forget(int slot);

  class Impl;  // the implementation, for one variant and layout of bits

 private:
  std::unique_ptr<Impl> impl_;
};

}  // namespace outflank::mcts
