#pragma once

#include <functional>
#include <optional>

#include "common/interrupt.h"
#include "common/ranks.h"
#include "model/torch/backend.h"
#include "model/torch/learner.h"
#include "training/inputs.h"
#include "training/run_state.h"

namespace outflank::training {

// The work of a run, on all of its ranks. Rank 0, the leader, alone has the clock, the config and the files,
// and makes every decision: each of its calls here is also broadcast to the others, which wait in follow().
// Every rank plays its own games and holds the whole replay window. Learning is synchronous and
// data-parallel: each rank takes a share of every batch, and all make the same update.
class Coordinator {
 public:
  // The other ranks get the leader's config, state and inputs.
  Coordinator(const RunConfig& config, RunState& state, Inputs& inputs, ThreadPool& pool, Ranks& ranks,
              const Interrupt& interrupt);

  // What the other ranks do from start to finish.
  static void follow(Ranks& ranks, const Interrupt& interrupt);

  // The leader's last call, whether or not it has made a coordinator.
  static void dismiss(Ranks& ranks);

  [[nodiscard]] const model::Device& device() const { return device_; }

  // With the weights as of the last publish_weights().
  [[nodiscard]] const model::Model& model() const { return model_.get(); }

  // Plays a round, whose examples join the replay window. It is abandoned after `seconds`, or at an
  // interrupt. A GPU has time to learn while the threads search, so there `meanwhile` is called during the
  // round.
  const selfplay::Round& play(const selfplay::SelfPlay::Plan& plan, double seconds,
                              const std::function<void()>& meanwhile);

  model::Losses learn(long step, float rate_factor);

  // Makes the state and the model hold what has been learned. Throws if the weights are no longer finite.
  void publish_weights();

  // Before a save: brings every rank's unfinished games to the leader, and compares the ranks' weights.
  // Machines that round differently drift apart; if they have, all take the leader's, and the result is
  // false.
  bool gather();

 private:
  struct Message;

  void send(Message message);
  void execute();
  void share_network();
  void pass_on_signals();
  void reanalyse(std::int64_t played, const selfplay::SelfPlay::Plan& plan);
  void sample(int count, Random random, model::Examples& examples) const;

  model::LearnerOptions learner_options_;
  double data_share_;
  double reanalysed_share_;
  Random batch_random_;
  Random reanalysis_random_;
  RunState& state_;
  const selfplay::ReplayWindow& data_;
  ThreadPool& pool_;
  Ranks& ranks_;
  const Interrupt& interrupt_;
  model::Device device_;
  std::optional<model::Learner> learner_;
  model::LiveModel model_;
  model::EvaluatorFactory teacher_;
  bool is_published_ = true;
};

// The threads of this rank, for the config's `threads`.
int thread_count(int threads, const Ranks& ranks);

}  // namespace outflank::training
