#pragma once

#include <string>

#include "common/error.h"
#include "records/transcript.h"

namespace outflank::cli {

// The game that --moves gives. Throws InputError, naming the flag.
inline records::Record parse_moves_flag(const std::string& transcript, const Game& game) {
  try {
    return records::parse_transcript(transcript, game);
  } catch (const InputError& error) {
    throw InputError(std::string("--moves: ") + error.what());
  }
}

}  // namespace outflank::cli
