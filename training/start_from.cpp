#include "training/start_from.h"

#include <fmt/core.h>

#include <algorithm>

#include "alphabeta/search/value_calibration.h"
#include "common/error.h"
#include "model/architecture.h"
#include "model/history.h"
#include "model/load.h"
#include "model/model.h"
#include "model/pattern/learning/growth.h"

namespace outflank::training {
namespace {

bool has_same_tensors(const model::Weights& start, const model::ModelOptions& network) {
  return std::ranges::equal(model::describe_network(start.game, start.options).parameters(),
                            model::describe_network(start.game, network).parameters(),
                            [](const model::Parameter& a, const model::Parameter& b) {
                              return a.name == b.name && a.shape == b.shape;
                            });
}

// A linear value needs no gains in its own games.
model::ValueScale scale_in_self_play(const model::Model& model) {
  return model.scale.linear ? model::ValueScale{model.scale.squares} : alphabeta::true_scale(model);
}

class RescaledEvaluator final : public model::Evaluator {
 public:
  RescaledEvaluator(std::unique_ptr<Evaluator> inner, model::ValueScale own, model::ValueScale wanted)
      : inner_(std::move(inner)), own_(std::move(own)), wanted_(std::move(wanted)) {}

  void start(const model::Batch& batch) override { inner_->start(batch); }

  void evaluate(model::Batch& batch) override {
    inner_->evaluate(batch);
    for (int row = 0; row < batch.size(); ++row) {
      for (float& value : batch.values(row))
        value = wanted_.value(own_.discs(value, own_.squares - batch.discs(row)));
    }
  }

 private:
  std::unique_ptr<Evaluator> inner_;
  model::ValueScale own_;
  model::ValueScale wanted_;
};

}  // namespace

model::Weights load_starting_model(const std::string& path, const Game& game) {
  try {
    model::Weights weights = model::load_weights(path);
    RunConfig ours;
    RunConfig theirs;
    ours.game = game;
    theirs.game = weights.game;
    const std::string conflicts = ours.conflicts_with(theirs.values());
    if (!conflicts.empty()) throw InputError(fmt::format("{} has {}", path, conflicts));
    return weights;
  } catch (const InputError& error) {
    throw InputError(fmt::format("start_from: {}", error.what()));
  }
}

bool can_hold(const model::ModelOptions& network, const model::Weights& start) {
  return model::can_grow(start.options, network) || has_same_tensors(start, network);
}

double games_behind(const model::Weights& start) {
  constexpr double kMany = 2e6;  // of a pattern network on 8x8, in about forty minutes on two cores
  return model::games_learned_from(start).value_or(kMany / start.options.architecture().relative_cost());
}

void start_from(model::Weights start, RunState& state) {
  const auto shared = std::make_shared<const model::Weights>(std::move(start));
  model::Weights& own = *state.weights;
  if (!can_hold(own.options, *shared)) {
    state.teacher = shared;
    return;
  }
  model::note_earlier_games(own, games_behind(*shared));
  if (model::can_grow(shared->options, own.options)) {
    model::grow(*shared, scale_in_self_play(model::make_model(shared)), own);
  } else {
    for (auto& [name, tensor] : own.file.tensors) tensor = (*shared)[name];
  }
}

model::EvaluatorFactory evaluators_on_scale(const model::Model& model, const model::ValueScale& scale) {
  if (model.scale.linear == scale.linear && model.scale.margin_weight == scale.margin_weight)
    return model.fast;
  return [fast = model.fast, own = scale_in_self_play(model), scale] {
    return std::make_unique<RescaledEvaluator>(fast(), own, scale);
  };
}

}  // namespace outflank::training
