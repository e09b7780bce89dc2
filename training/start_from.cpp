#include "training/start_from.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.h"
#include "model/architecture.h"
#include "model/load.h"

namespace outflank::training {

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

bool has_network(const model::Weights& start, const model::ModelOptions& network) {
  return std::ranges::equal(model::describe_network(start.game, start.options).parameters(),
                            model::describe_network(start.game, network).parameters(),
                            [](const model::Parameter& a, const model::Parameter& b) {
                              return a.name == b.name && a.shape == b.shape;
                            });
}

void start_from(model::Weights start, RunState& state) {
  if (!has_network(start, state.weights->options)) {
    state.teacher = std::make_shared<const model::Weights>(std::move(start));
    return;
  }
  for (auto& [name, tensor] : state.weights->file.tensors) tensor = std::move(start.file.tensors.at(name));
}

}  // namespace outflank::training
