#pragma once

// WTHOR, the French Othello Federation's database: a 16-byte header, then 68 bytes a game.

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "records/game_builder.h"
#include "records/input.h"

namespace outflank::records {

class WthorReader {
 public:
  // Whether the input begins as a WTHOR file does, and as no text does.
  static bool recognises(Input& input);

  // Reads the header. Throws InputError unless it is one for 8x8 games.
  explicit WthorReader(Input& input);

  // Takes the names of players and tournaments from wthor.jou and wthor.trn, or wth.jou and wth.trn, if the
  // folder has them.
  void load_names(const std::filesystem::path& folder);

  [[nodiscard]] bool has_players() const { return !players_.empty(); }

  // Reads the next game, or returns false after the last.
  bool read(Input& input, GameBuilder& game);

 private:
  std::uint32_t games_ = 0;  // as the header says
  std::uint32_t games_read_ = 0;
  std::uint32_t year_ = 0;
  std::vector<std::string> players_;
  std::vector<std::string> tournaments_;
};

}  // namespace outflank::records
