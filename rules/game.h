#pragma once

#include <string>

namespace outflank {

class Settings;

inline constexpr int kMinSize = 4;
inline constexpr int kMaxSize = 16;

constexpr bool is_board_size(int size) { return size >= kMinSize && size <= kMaxSize && size % 2 == 0; }

// Which game is played: the config's `game` section.
struct Game {
  std::string variant = "othello";
  int size = 8;
  int players = 2;

  void declare(Settings& settings);
  friend bool operator==(const Game&, const Game&) = default;

  [[nodiscard]] int squares() const { return size * size; }

  // Such as "8x8 othello".
  [[nodiscard]] std::string name() const;
};

}  // namespace outflank
