#pragma once

#include <functional>
#include <optional>

#include "common/interrupt.h"
#include "common/ranks.h"
#include "model/torch/backend.h"
#include "model/torch/learner.h"
#include "training/run_state.h"

namespace outflank::training {

// The work of a run, on all of its ranks. The leader alone has the clock, the config and the directory, and
// makes every decision: each of its calls here is also an order to the others, who wait in follow(). Every
// rank plays its own games, holds the whole replay window, and learns from its own share of each batch.
class Coordinator {
 public:
  // For the leader. The other ranks get its config and its state.
  Coordinator(const RunConfig& config, RunState& state, ThreadPool& pool, Ranks& ranks);

  // What the other ranks do from start to finish.
  static void follow(Ranks& ranks, const Interrupt& interrupt);

  // The leader's last call, whether or not there has been a crew.
  static void dismiss(Ranks& ranks);

  [[nodiscard]] const model::Device& device() const { return device_; }

  // With the weights as of the last settle().
  [[nodiscard]] const model::Model& model() const { return model_.get(); }

  // Plays a round, whose examples join the replay window. A GPU has time to learn while the threads search,
  // so there `meanwhile` is called during the round.
  selfplay::Round play(const selfplay::SelfPlay::Plan& plan, const std::function<void()>& meanwhile);

  model::Losses learn(long step, float rate_factor);

  // Makes the state and the model hold what has been learned. Throws if the weights are no longer finite.
  void settle();

  // Before a save: brings every rank's unfinished games to the leader, and compares the ranks' weights.
  // Machines that round differently drift apart; if they have, all take the leader's, and the result is
  // false.
  bool gather();

 private:
  struct Message;

  void send(Message message);
  void execute();
  void share_network();

  const RunConfig& config_;
  RunState& state_;
  ThreadPool& pool_;
  Ranks& ranks_;
  model::Device device_;
  std::optional<model::Learner> learner_;
  model::LiveModel model_;
  const Interrupt* interrupt_ = nullptr;  // a follower's
  bool settled_ = true;
};

// The threads of this rank.
int thread_count(const RunConfig& config, const Ranks& ranks);

}  // namespace outflank::training
