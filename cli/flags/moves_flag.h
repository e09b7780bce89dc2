#pragma once

#include <string>

#include "records/other_game.h"
#include "records/transcript.h"

namespace outflank::cli {

// The game that --moves gives. Throws InputError, naming the flag.
inline records::Record parse_moves_flag(const std::string& transcript, const Game& game) {
  try {
    return records::parse_transcript(transcript, game);
  } catch (const InputError& error) {
    records::rethrow_at("--moves", error);
  }
}

}  // namespace outflank::cli
