#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "common/interrupt.h"
#include "common/random.h"
#include "common/ranks.h"
#include "common/tensor_file.h"
#include "common/thread_pool.h"
#include "mcts/search_options.h"
#include "selfplay/options.h"
#include "selfplay/round.h"

namespace outflank::selfplay {

// The actors of AlphaZero: the games under way in a run, and the threads that play them, a round at a time.
// Each rank has games of its own, and all ranks
// must call play(), gather() and deal() together.
class SelfPlay {
 public:
  struct Plan {
    int moves = 1;                // for each game
    int simulations = 2;          // for each move
    std::int64_t game_limit = 0;  // no game is started once this many have been; 0 is no limit
    int batches_in_flight = 1;    // for each thread
  };

  // Game number n draws on random.fork(n).
  static std::unique_ptr<SelfPlay> create(const Game& game, const model::ValueScale& scale,
                                          const mcts::SearchOptions& search, const SelfPlayOptions& options,
                                          Random random, ThreadPool& pool, Ranks& ranks = Ranks::alone());
  virtual ~SelfPlay() = default;

  // From now on each new game begins with one of these, drawn at random. They must be legal and unfinished.
  virtual void set_openings(std::vector<Transcript> openings) = 0;

  // Starts games until there are as many as the options ask for, and plays them all on with every thread.
  // If there is a `meanwhile`, the calling thread does that instead of playing. The result lasts until the
  // next call.
  //
  // An interrupt on any rank abandons the round: every game goes back to where it stood, so that the next
  // round repeats this one exactly.
  virtual const Round& play(const model::EvaluatorFactory& evaluators, const Plan& plan,
                            const std::function<void()>& meanwhile, const Interrupt& interrupt) = 0;
  const Round& play(const model::EvaluatorFactory& evaluators, const Plan& plan) {
    return play(evaluators, plan, nullptr, Interrupt());
  }

  // Searches the examples' positions again, and renews their targets; see reanalysis.h. Every rank then has
  // all ranks' examples. It leaves those of a game without a solver as they are.
  virtual void reanalyse(const model::EvaluatorFactory& evaluators, const Plan& plan, Random random,
                         model::Examples& examples) = 0;

  // The unfinished games, and how many have been started. load() throws InputError if they are not of this
  // game.
  [[nodiscard]] virtual TensorFile save() const = 0;
  virtual void load(const TensorFile& saved) = 0;

  // Only the leader saves and loads. gather() makes its next save() hold every rank's games, and deal()
  // shares out those that it has loaded, however many ranks saved them.
  virtual void gather() = 0;
  virtual void deal() = 0;
};

}  // namespace outflank::selfplay
