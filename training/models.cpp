#include "training/models.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.h"
#include "training/checkpoint/manifest.h"

namespace outflank::training {
namespace {

// Nothing if the run has pruned the file since it was listed.
std::optional<model::Weights> load_unless_pruned(const std::filesystem::path& model,
                                                 const std::filesystem::path& file) {
  try {
    return model::Weights::load(file);
  } catch (const InputError&) {
    if (std::ranges::count(weights_files(model), file) > 0) throw;
    return std::nullopt;
  }
}

}  // namespace

model::Weights load_weights(const std::filesystem::path& model) {
  while (true) {
    if (auto weights = load_unless_pruned(model, weights_files(model).back())) return std::move(*weights);
  }
}

std::vector<KeptWeights> load_kept_weights(const std::filesystem::path& model) {
  std::vector<KeptWeights> kept;
  while (kept.empty()) {
    for (const std::filesystem::path& file : weights_files(model)) {
      if (auto weights = load_unless_pruned(model, file)) kept.push_back({file, std::move(*weights)});
    }
  }
  return kept;
}

model::Weights load_starting_weights(const RunConfig& config) {
  try {
    model::Weights weights = load_weights(config.start_from);
    RunConfig theirs = config;
    theirs.game = weights.game;
    theirs.model = weights.options;
    const std::string conflicts = config.conflicts_with(theirs.values());
    if (!conflicts.empty()) throw InputError(fmt::format("{} has {}", config.start_from, conflicts));
    return weights;
  } catch (const InputError& error) {
    throw InputError(fmt::format("start_from: {}", error.what()));
  }
}

}  // namespace outflank::training
