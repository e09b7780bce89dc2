#include "cli/flags/guide_flag.h"

#include <fmt/core.h>

#include "alphabeta/search/network_guide.h"
#include "common/error.h"
#include "model/load.h"
#include "model/pretrained.h"

namespace outflank::cli {
namespace {

// By its bytes, because a file that happens to have its name should not change the default.
model::Model built_in_model() {
  return model::Backend().from_weights(std::make_shared<const model::Weights>(
      model::Weights::parse(model::pretrained_bytes(), model::kPretrainedName)));
}

}  // namespace

void GuideFlag::declare(Arguments& arguments) {
  arguments.optional("--model", name_,
                     "A pattern network that orders the moves, or none; by default pretrained, for its game");
}

std::optional<Game> GuideFlag::load() {
  if (name_ == "none" || (name_.empty() && model::pretrained_bytes().empty())) return std::nullopt;
  const model::Model network =
      name_.empty()
          ? built_in_model()
          : model::Backend().from_weights(std::make_shared<const model::Weights>(model::load_weights(name_)));
  game_ = network.game;
  guides_ = alphabeta::network_guides(network);
  if (name_.empty()) return std::nullopt;
  if (!guides_)
    throw InputError(fmt::format("--model needs a pattern network for two players, which {} is not", name_));
  return game_;
}

void GuideFlag::check(const Game& game) const {
  if (game_ && !name_.empty() && !serves(game))
    throw InputError(fmt::format("--model plays {}, but the game here is {}", game_->name(), game.name()));
}

}  // namespace outflank::cli
