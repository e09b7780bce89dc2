#include "alphabeta/search/exact_lines.h"

#include <algorithm>
#include <cmath>

namespace outflank::alphabeta {

std::vector<Line> exact_lines(Solver& solver, const Position& position, const std::vector<Line>& likely,
                              int count) {
  std::vector<Line> best;
  for (const Line& guess : likely) {
    const Position next = position.after(guess.move);
    if (std::ssize(best) == count) {
      if (solver.reaches(next, -static_cast<int>(best.back().discs))) continue;
      best.pop_back();
    }
    const int reply = solver.score(next, -static_cast<int>(std::lround(guess.discs)));
    best.push_back({guess.move, static_cast<float>(-reply), solver.best_line(next, reply)});
    std::ranges::stable_sort(best, std::ranges::greater(), &Line::discs);
  }
  return best;
}

}  // namespace outflank::alphabeta
