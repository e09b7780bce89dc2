#include "cli/flags/shared_flags.h"

#include <fmt/core.h>

#include "common/error.h"
#include "common/settings.h"
#include "common/system.h"

namespace outflank::cli {

void GameFlags::declare(Arguments& arguments) {
  arguments.optional("--size", size_,
                     "Squares along a side of the board (8, or 9 for royal, unless a model or file says)");
  arguments.optional("--variant", variant_, "The rules: othello (the default), reversi or royal");
  arguments.repeated("--set", assignments_, "game.KEY=VALUE: any setting of the game");
}

std::optional<Game> GameFlags::given() const {
  if (size_.empty() && variant_.empty() && assignments_.empty()) return std::nullopt;
  Game game;
  Settings settings;
  settings.section("game", game);
  if (!size_.empty()) settings.set("game.size", size_);
  if (!variant_.empty()) settings.set("game.variant", variant_);
  for (const std::string& assignment : assignments_) assign(settings, assignment);
  game.resolve();
  return game;
}

void ThreadsFlag::declare(Arguments& arguments) {
  arguments.bounded("--threads", threads_, 0, 1024, "Threads to use; 0 is one for each available core");
}

int ThreadsFlag::count() const { return threads_ > 0 ? threads_ : available_cores(); }

}  // namespace outflank::cli
