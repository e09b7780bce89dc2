#pragma once

#include <memory>

#include "model/weights.h"
#include "selfplay/replay.h"
#include "selfplay/self_play.h"
#include "training/checkpoint/manifest.h"
#include "training/config/config.h"

namespace outflank::training {

// A run's independent random streams. Measuring a run draws on its own, and so never changes what is learned.
enum class RandomStream { kWeights, kSelfPlay, kReplay, kLadder, kReanalysis };

inline Random random_stream(const RunConfig& config, RandomStream stream) {
  return Random(config.seed).fork(static_cast<std::uint64_t>(stream));
}

// Everything that a save holds: given this, a run carries on exactly as if it had never stopped.
struct RunState {
  // The state before the first game. This is where each part gets its own section of the config.
  RunState(const RunConfig& config, ThreadPool& pool, Ranks& ranks = Ranks::alone())
      : weights(std::make_shared<model::Weights>(model::Weights::initial(
            config.game, config.model, random_stream(config, RandomStream::kWeights)))),
        self_play(selfplay::SelfPlay::create(config.game, config.model.scale(config.game), config.search,
                                             config.selfplay, random_stream(config, RandomStream::kSelfPlay),
                                             pool, ranks)),
        replay(config.game, config.replay) {}

  std::shared_ptr<model::Weights> weights;
  std::shared_ptr<const model::Weights> teacher;  // while another network plays the games; see start_from.h
  TensorFile optimizer;
  std::unique_ptr<selfplay::SelfPlay> self_play;
  selfplay::ReplayWindow replay;
  report::Totals totals;
  WarmUp warm_up;
  MetricsInterval interval;
};

}  // namespace outflank::training
