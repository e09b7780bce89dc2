#pragma once

#include <span>
#include <vector>

#include "common/ranks.h"
#include "rules/position.h"

namespace outflank::selfplay {

// A game's starting position and its moves. Passes are forced, and are left out.
struct Transcript {
  Position start;
  std::vector<Move> moves;

  friend auto operator<=>(const Transcript&, const Transcript&) = default;
};

// Every rank's transcripts, in rank order. A rank that they are not sent to gets none.
std::vector<Transcript> gather_transcripts(std::span<const Transcript> own, Ranks& ranks, Ranks::To to);

}  // namespace outflank::selfplay
