#pragma once

#include <vector>

#include "alphabeta/search/searcher.h"
#include "alphabeta/solver/solver.h"

namespace outflank::alphabeta {

// The best `count` moves with their exact scores, best first. `likely` is every move, in the order to try
// them. Throws SolveInterrupted.
std::vector<Line> exact_lines(Solver& solver, const Position& position, const std::vector<Line>& likely,
                              int count);

}  // namespace outflank::alphabeta
