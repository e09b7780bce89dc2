#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#include "engine/players/player_spec.h"
#include "model/model.h"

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
  explicit BlankModel(const Game& game, int simulations = 8, std::chrono::milliseconds delay = {})
      : model{.game = game, .exact = evaluators(delay), .fast = evaluators(delay), .scale = {game.squares()}},
        spec(PlayerSpec::of(model, "simulations=" + std::to_string(simulations))) {}
  explicit BlankModel(int size, int simulations = 8, std::chrono::milliseconds delay = {})
      : BlankModel(Game::othello(size), simulations, delay) {}

  std::shared_ptr<std::atomic<int>> widest_batch = std::make_shared<std::atomic<int>>(0);
  model::Model model;
  PlayerSpec spec;

 private:
  [[nodiscard]] model::EvaluatorFactory evaluators(std::chrono::milliseconds delay) const {
    return [seen = widest_batch, delay] { return std::make_unique<BlankEvaluator>(seen, delay); };
  }
};

// A pattern network, which alpha-beta can search. Its random weights are made large, so that its values
// differ.
inline std::shared_ptr<const model::Weights> random_weights(int size) {
  model::Weights weights =
      model::Weights::initial(Game::othello(size), {.margin_weight = 1, .hidden = 32}, Random(7));
  for (const char* const name : {"embedding", "value.weight", "policy.weight"}) {
    for (float& weight : weights.file.tensors.at(name).as()) weight *= 8;
  }
  return std::make_shared<const model::Weights>(std::move(weights));
}

inline model::Model random_network(int size) { return model::make_model(random_weights(size)); }

}  // namespace outflank::engine
