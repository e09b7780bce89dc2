#include "engine/review.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace outflank::engine {

std::string_view MoveLoss::verdict() const {
  if (discs() >= 10) return "blunder";
  if (discs() >= 5 || (best.exact && value() > 0)) return "mistake";
  return discs() >= 2 ? "inaccuracy" : "";
}

std::vector<Candidate> candidates_of(const alphabeta::SearchResult& result) {
  std::vector<Candidate> candidates;
  for (const alphabeta::Line& line : result.lines) {
    candidates.push_back(result.exact
                             ? Candidate::solved(line.move, static_cast<int>(std::lround(line.discs)))
                             : Candidate::estimated(line.move, line.discs));
    candidates.back().line = line.continuation;
  }
  return candidates;
}

std::vector<Candidate> rank_moves(alphabeta::Searcher& searcher, const Position& position,
                                  alphabeta::SearchLimits limits, int exact_empties) {
  if (position.empties() <= exact_empties) limits = {};
  limits.lines = static_cast<int>(position.legal_moves().size());
  return candidates_of(searcher.search(position, limits));
}

MoveLoss judge_move(std::span<const Candidate> ranked, Move played) {
  const auto made = std::ranges::find(ranked, played, &Candidate::move);
  if (made == ranked.end()) throw std::invalid_argument("the move played is not among those ranked");
  return {*made, ranked.front().discs > made->discs ? ranked.front() : *made};
}

}  // namespace outflank::engine
