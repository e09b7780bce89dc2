#pragma once

#include <memory>

#include "alphabeta/guide.h"

namespace outflank::alphabeta {

// The guide of a solver that has no network: the baseline's search. Within their window, its estimates depend
// on the board alone.
std::unique_ptr<Guide> baseline_guide(int size, SearchThread& thread);

}  // namespace outflank::alphabeta
