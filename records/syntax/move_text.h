#pragma once

// Moves as people write them, "1. f5 D6 2. c3 {a comment} -- 33-31": what transcripts and PGN share.

#include <array>
#include <string>
#include <string_view>

#include "records/game_builder.h"
#include "records/input.h"

namespace outflank::records {

inline constexpr std::array<std::string_view, 4> kDraws = {"1/2-1/2", "0.5-0.5", "0,5-0,5", "½-½"};

struct MoveToken {
  enum class Kind {
    kMove,
    kNumber,  // "12.", "12...", "12)" or "12"; the text is its digits
    kResult,  // "33-31", "1-0", "1/2-1/2", "0.5-0.5", "+2" or "*"
    kOther,   // a line break, the end or anything unknown, which is left unread
  };

  Kind kind = Kind::kOther;
  std::string text;
  std::string comment;  // the last one in braces that was passed over before it
};

// Passes over separators, comments and PGN's annotations and variations.
MoveToken next_move_token(Input& input);

// As game.play(), but a wrong first move that would open another board's game says so.
void play_token(GameBuilder& game, const MoveToken& token);

// "F5" or "PA", as GGF and OBF write moves.
std::string capital_move_name(Move move, int size);

}  // namespace outflank::records
