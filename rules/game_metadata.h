#pragma once

// A game among the metadata of a file, under the keys that a config has for it.

#include <map>
#include <optional>
#include <string>

#include "rules/game.h"

namespace outflank::inline rules {

std::map<std::string, std::string> metadata_of(Game game);

// Nothing if no key is a game's. Throws InputError if the keys describe no game.
std::optional<Game> game_named_in(const std::map<std::string, std::string>& metadata);

}  // namespace outflank::inline rules
