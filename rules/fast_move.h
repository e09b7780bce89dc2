#pragma once

#include "rules/planes.h"

namespace outflank::inline rules {

// after_move() and then legal_moves(), in the processor's best vector code. It is for callers that Highway
// does not compile for each instruction set; the others use rules/vector_board-inl.h.
Planes<Bits64> planes_after_move(Board<Bits64> board, int bit, Bits64 area);

}  // namespace outflank::inline rules
