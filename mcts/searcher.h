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

// The search for play, which is tuned apart from the one for training. These are a model player's options.
struct PlayOptions {
  int simulations = 200;
  double seconds = 0;
  TreeOptions tree = {.exploration = 1, .fpu_reduction = 0, .max_weight = 0.35F, .policy_temperature = 2.2F};
  float wave = 0.05F;
  bool reuse_tree = true;
  bool quantised = true;

  void declare(Settings& settings);
};

// What a model makes of a position, for the side to move.
struct Analysis {
  struct Choice {
    Move move = kPass;
    float probability = 0;       // its share of the visits, or the network's policy without a search
    std::optional<float> value;  // after it, for the side that plays it; nothing if the search did not try it
    std::vector<Move> line;      // the play that the search expects after the bare square, without passes
  };

  Move move = kPass;  // with its choice of lines; kPass also when the game is over
  float value = 0;
  std::vector<Choice> policy;  // every legal square, in rising order
  std::int64_t simulations = 0;
  std::vector<float> values;  // for every seat, Black first; only a model gives these
};

// Searches positions with a model, for play and analysis.
class Searcher {
 public:
  struct Request {
    Position position;
    int slot = 0;  // from 0; the questions of one game come at one table, which keeps its tree between them
    std::uint64_t seed = 0;
  };

  // One thread means the caller's own. A search that is interrupted answers with what it has.
  Searcher(const model::Model& model, const PlayOptions& options, int threads, const Interrupt& interrupt);
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;
  ~Searcher();

  // How many tables to play at once: enough to fill batches, few enough for the trees to fit in memory.
  [[nodiscard]] int slots() const;

  // The questions are at different tables, and share batches. Any position will do, a finished one too.
  std::vector<Analysis> search(std::span<const Request> requests);

  // Drops a table's tree. Call it before a new game, so that no game depends on the one before.
  void forget(int slot);

  class Impl;  // the implementation, for one variant and layout of bits

 private:
  std::unique_ptr<Impl> impl_;
};

}  // namespace outflank::mcts
