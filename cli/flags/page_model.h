#pragma once

#include <string>

#include "engine/players/player_spec.h"

namespace outflank::cli {

// The model to put in a page for the browser, from a PLAYER and the text that named it. Throws InputError if
// the player has none.
const model::Model& page_model(const engine::PlayerSpec& player, const std::string& text);

}  // namespace outflank::cli
