#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#include "arena/match.h"

namespace outflank::engine {

// A network that knows nothing. Like a real one's rounding, its value depends a little on the batch.
class BlankEvaluator : public model::Evaluator {
 public:
  BlankEvaluator(std::shared_ptr<std::atomic<int>> widest, std::chrono::milliseconds delay)
      : widest_(std::move(widest)), delay_(delay) {}

  void evaluate(model::Batch& batch) override {
    std::this_thread::sleep_for(delay_);
    if (batch.size() > *widest_) *widest_ = batch.size();
    for (int row = 0; row < batch.size(); ++row) {
      std::ranges::fill(batch.priors(row), 0.1F);
      batch.value(row) = 0.01F * static_cast<float>((batch.size() + row) % 7);
    }
  }

 private:
  std::shared_ptr<std::atomic<int>> widest_;
  std::chrono::milliseconds delay_;
};

struct BlankModel {
  explicit BlankModel(int size, int simulations = 8, std::chrono::milliseconds delay = {}) {
    spec.search.simulations = simulations;
    spec.model.game.size = size;
    spec.model.exact = [seen = widest_batch, delay] { return std::make_unique<BlankEvaluator>(seen, delay); };
    spec.model.fast = spec.model.exact;
  }

  std::shared_ptr<std::atomic<int>> widest_batch = std::make_shared<std::atomic<int>>(0);
  PlayerSpec spec;
};

inline arena::MatchResult match_of(const PlayerSpec& first, std::string_view second, int size,
                                   const arena::MatchOptions& options,
                                   const Interrupt& interrupt = Interrupt()) {
  arena::Openings openings(size, options.seed);
  return arena::play_match(first, PlayerSpec::parse(second), openings, options, interrupt);
}

}  // namespace outflank::engine
