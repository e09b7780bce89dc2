#pragma once

// Outflank as the engine of somebody else's referee or viewer. Both serve until "quit" or the end of the
// input.

#include <cstdint>
#include <iosfwd>

#include "arena/player.h"

namespace outflank {

struct Service {
  Player& player;
  int size = 8;
  bool any_size = false;  // the controller may choose another
  std::uint64_t seed = 0;
};

void serve_gtp(const Service& service, std::istream& in, std::ostream& out);
void serve_nboard(const Service& service, std::istream& in, std::ostream& out);

}  // namespace outflank
