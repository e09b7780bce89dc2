#include "cli/flags/player_flags.h"

#include <fmt/core.h>

#include "common/error.h"
#include "common/settings.h"

namespace outflank::cli {

void PlayerFlags::declare(Arguments& arguments, std::uint64_t default_seed, const char* seed_help) {
  seed_ = default_seed;
  arguments.optional("--seed", seed_, seed_help);
  threads_.declare(arguments);
  loader_.declare(arguments);
  game_flags_.declare(arguments);
}

void PlayerFlags::load(std::vector<engine::PlayerSpec>& players) {
  loader_.check();
  game_ = game_flags_.given();
  std::string source = "the flags ask for";
  for (engine::PlayerSpec& player : players) {
    const std::string path = player.model_path();
    if (path.empty()) continue;
    if (player.model() == nullptr) player = player.with_model(loader_.load(path, game_), path);
    const Game& own = player.model()->game;
    if (!game_) {
      game_ = own;
      source = path + " plays";
    }
    if (own != *game_)
      throw InputError(
          fmt::format("{} is a model for {}, but {} {}", path, own.name(), source, game_->name()));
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
