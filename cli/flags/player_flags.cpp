#include "cli/flags/player_flags.h"

#include <fmt/core.h>

#include "common/error.h"
#include "common/settings.h"

namespace outflank::cli {

void PlayerFlags::declare(Arguments& arguments) {
  arguments.optional("--seed", seed_, "Fixes every random choice");
  threads_.declare(arguments);
  loader_.declare(arguments);
  game_flags_.declare(arguments);
}

void PlayerFlags::load(std::vector<engine::PlayerSpec>& players) {
  loader_.check();
  game_ = game_flags_.given();
  std::string source = "the flags ask for";
  for (engine::PlayerSpec& player : players) {
    if (player.kind != engine::PlayerSpec::Kind::kModel) continue;
    if (!player.model.exact) player.model = loader_.load(player.path);
    if (!game_) {
      game_ = player.model.game;
      source = player.path + " plays";
    }
    if (player.model.game != *game_) {
      throw InputError(fmt::format("{} is a model for {}, but {} {}", player.path, player.model.game.name(),
                                   source, game_->name()));
    }
  }
  for (const engine::PlayerSpec& player : players) player.check_plays(game());
}

engine::PlayerSpec PlayerFlags::load(const std::string& player) {
  std::vector<engine::PlayerSpec> players = {engine::PlayerSpec::parse(player)};
  load(players);
  return players.front();
}

std::optional<int> whole_number(const std::string& flag, const std::string& text, int low, int high) {
  if (text.empty()) return std::nullopt;
  int value = 0;
  Settings settings;
  settings.number(flag, value, low, high, "");
  settings.set(flag, text);
  return value;
}

}  // namespace outflank::cli
