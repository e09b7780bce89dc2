#include "rules/game_metadata.h"

#include "common/settings.h"

namespace outflank::inline rules {

std::map<std::string, std::string> metadata_of(Game game) {
  Settings settings;
  settings.section("game", game);
  return settings.values();
}

std::optional<Game> game_named_in(const std::map<std::string, std::string>& metadata) {
  Game game;
  Settings settings;
  settings.section("game", game);
  bool is_named = false;
  for (const auto& [key, text] : metadata) {
    if (!key.starts_with("game.")) continue;
    settings.set(key, text);
    is_named = true;
  }
  game.resolve();
  return is_named ? std::optional(game) : std::nullopt;
}

}  // namespace outflank::inline rules
