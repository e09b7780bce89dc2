#pragma once

#include <string>
#include <vector>

#include "common/settings.h"
#include "rules/square.h"
#include "rules/traits.h"

namespace outflank::inline rules {

inline constexpr int kMinSize = 4;
inline constexpr int kMaxSize = 16;
inline constexpr int kMaxPlayers = 6;

// For the games of two. Royal Reversi's boards are the odd ones between these.
constexpr bool is_board_size(int size) { return size >= kMinSize && size <= kMaxSize && size % 2 == 0; }

// The games of the table in rules/variants.h, in its order. variant_number() throws InputError for any other.
std::vector<std::string> variant_names();
int variant_number(std::string_view name);
const GameTraits& variant_traits(int number);

// Which game is played: the config's `game` section.
struct Game {
  std::string variant = "othello";
  int size = 8;
  int players = 2;
  bool limited_supply = true;  // Reversi's
  std::string opening;         // Royal Reversi's numbered squares, such as "d4 f6 f4 d6"

  // Whether these two were chosen, and so keep their values whatever the variant's defaults are.
  bool size_given = false;
  bool players_given = false;

  // Resolved games. They throw as resolve() does.
  static Game othello(int size);
  static Game reversi(int size = 8, bool limited_supply = true);
  static Game royal(int players, int size = 9, std::string opening = "");

  void declare(Settings& settings);

  // Call this once every setting is made. It fills in the defaults that depend on the variant, and throws
  // InputError, naming the key, unless the settings make a game.
  void resolve();

  friend bool operator==(const Game& a, const Game& b) { return a.name() == b.name(); }

  [[nodiscard]] const GameTraits& traits() const { return variant_traits(variant_number(variant)); }

  [[nodiscard]] bool limits_discs() const { return traits().has_supply && limited_supply; }
  [[nodiscard]] int squares() const { return size * size; }

  // Throws InputError if `opening` holds anything but this board's squares.
  [[nodiscard]] std::vector<Move> opening_squares() const;

  // Such as "8x8 othello" or "9x9 royal for 3 players". No two games share one.
  [[nodiscard]] std::string name() const;
};

}  // namespace outflank::inline rules
