#pragma once

// Outflank as the engine of somebody else's referee or viewer. Both serve until "quit" or the end of the
// input, and write nothing but the protocol.

#include <iosfwd>

#include "engine/engine.h"
#include "engine/protocols/line_reader.h"

namespace outflank::engine {

void serve_gtp(const EngineOptions& options, LineReader& in, std::ostream& out);
void serve_nboard(const EngineOptions& options, LineReader& in, std::ostream& out);

}  // namespace outflank::engine
