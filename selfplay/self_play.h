#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "common/random.h"
#include "common/tensor_file.h"
#include "common/thread_pool.h"
#include "mcts/example.h"
#include "mcts/search_options.h"
#include "selfplay/options.h"

namespace outflank {

// What a round of self-play produced, in the order of the games' numbers.
struct Round {
  Examples examples;
  std::vector<std::vector<Move>> games;  // the finished ones, without passes
  std::int64_t simulations = 0;          // those that needed the network
};

// The games under way in a run, and the workers that play them.
class SelfPlay {
 public:
  struct Plan {
    int moves = 1;                // for each game
    int simulations = 2;          // for each move
    std::int64_t game_limit = 0;  // no game is started once this many have been; 0 is no limit
  };

  // Game number n draws on random.fork(n).
  static std::unique_ptr<SelfPlay> create(const Game& game, float margin_weight, const SearchOptions& search,
                                          const SelfPlayOptions& options, Random random, ThreadPool& pool);
  virtual ~SelfPlay() = default;

  // Starts games until there are as many as the options ask for, and plays them all on with every thread.
  virtual Round play(const EvaluatorFactory& evaluators, const Plan& plan) = 0;

  // The unfinished games, and how many have been started. load() throws InputError if they are not of this
  // game.
  [[nodiscard]] virtual TensorFile save() const = 0;
  virtual void load(const TensorFile& saved) = 0;
};

}  // namespace outflank
