#pragma once

// Games as the page holds them: `Game` in app/engine/protocol.ts.

#include <nlohmann/json.hpp>

#include "records/record.h"

namespace outflank::web {

using Json = nlohmann::json;

// "black" or "white".
const char* side_name(Seat seat);

Json game_to_json(const records::Record& record);

// The moves are not checked.
records::Record game_from_json(const Json& json, const Game& game);

// Bytes that are not UTF-8 are replaced.
std::string json_text(const Json& json);

}  // namespace outflank::web
