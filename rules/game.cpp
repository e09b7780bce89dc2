#include "rules/game.h"

#include <fmt/core.h>

#include "common/settings.h"

namespace outflank {

void Game::declare(Settings& settings) {
  settings.choice("variant", variant, {"othello"}, "The rules.");
  settings.add({"size", fmt::format("an even number from {} to {}", kMinSize, kMaxSize),
                "Squares along a side of the board.", [this] { return std::to_string(size); },
                [this](std::string_view text) {
                  for (int candidate = kMinSize; candidate <= kMaxSize; ++candidate) {
                    if (!is_board_size(candidate) || text != std::to_string(candidate)) continue;
                    size = candidate;
                    return true;
                  }
                  return false;
                }});
  settings.number("players", players, 2, 2, "How many play.");
}

std::string Game::name() const { return fmt::format("{0}x{0} {1}", size, variant); }

}  // namespace outflank
