#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/flags/models.h"
#include "cli/flags/shared_flags.h"
#include "engine/players/player_spec.h"

namespace outflank::cli {

inline constexpr const char* kPlayerHelp =
    "A MODEL, model:seconds=S,path=MODEL (or depth=N, simulations=N), random, greedy, alphabeta:depth=N, "
    "perfect, gtp:cmd=COMMAND or "
    "nboard:depth=N,dir=DIR,cmd=COMMAND";

// The flags of every command that takes players, and the game that they and the players agree on.
class PlayerFlags {
 public:
  void declare(Arguments& arguments, std::uint64_t default_seed = 1,
               const char* seed_help = "Fixes every random choice");

  // Loads the models that the players still lack. Throws InputError if a flag is wrong or the games differ.
  void load(std::vector<engine::PlayerSpec>& players);
  engine::PlayerSpec load(const std::string& player);

  // After load(): the game that a flag or a model fixes, if one does.
  [[nodiscard]] const std::optional<Game>& fixed_game() const { return game_; }
  [[nodiscard]] Game game() const { return game_.value_or(Game()); }

  [[nodiscard]] const ModelLoader& loader() const { return loader_; }
  [[nodiscard]] int threads() const { return threads_.count(); }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }

 private:
  GameFlags game_flags_;
  ThreadsFlag threads_;
  ModelLoader loader_;
  std::uint64_t seed_ = 1;
  std::optional<Game> game_;
};

// The value of a flag that has no fixed default; nothing if the text is empty. Throws InputError.
std::optional<int> whole_number(const std::string& flag, const std::string& text, int low, int high);

}  // namespace outflank::cli
