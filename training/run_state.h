#pragma once

#include <memory>

#include "model/weights.h"
#include "selfplay/replay.h"
#include "selfplay/self_play.h"
#include "training/config.h"
#include "training/manifest.h"

namespace outflank {

// A run's independent random streams. Measuring a run draws on its own, and so never changes what is learned.
enum class Stream { kWeights, kSelfPlay, kReplay, kLadder };

inline Random random_stream(const RunConfig& config, Stream stream) {
  return Random(config.seed).fork(static_cast<std::uint64_t>(stream));
}

// Everything that a save holds: given this, a run carries on exactly as if it had never stopped.
struct RunState {
  // The state before the first game.
  RunState(const RunConfig& config, ThreadPool& pool, Ranks& ranks = Ranks::alone())
      : weights(std::make_shared<Weights>(
            Weights::initial(config.game, config.model, random_stream(config, Stream::kWeights)))),
        self_play(SelfPlay::create(config.game, config.model.margin_weight, config.search, config.selfplay,
                                   random_stream(config, Stream::kSelfPlay), pool, ranks)),
        replay(config.game, config.replay) {}

  std::shared_ptr<Weights> weights;
  TensorFile optimizer;
  std::unique_ptr<SelfPlay> self_play;
  ReplayWindow replay;
  Totals totals;
};

}  // namespace outflank
