#include "engine/review.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace outflank::engine {
namespace {

Candidate transformed(Candidate candidate, int symmetry, int size) {
  candidate.move = transform(candidate.move, symmetry, size);
  for (Move& move : candidate.line) move = transform(move, symmetry, size);
  return candidate;
}

// docs/playing.md has what these buy. Boards past 8x8 have more moves to review, and slower bitboards.
std::int64_t review_nodes(const Position& position) {
  constexpr std::int64_t kMidgameNodes = 400'000;
  constexpr std::int64_t kEndgameNodes = 20'000'000;
  if (position.size() > 8) return kMidgameNodes / 4;
  return position.empties() <= kReviewEndgameEmpties ? kEndgameNodes : kMidgameNodes;
}

// A move's value and line, by a search of the position that it leads to.
Candidate search_after(alphabeta::Searcher& searcher, const Position& position, Move move,
                       std::int64_t nodes) {
  const Position next = position.after(move);
  if (next.is_over()) return Candidate::solved(move, next.margin(position.to_move()));
  const bool passes = next.must_pass();
  const Candidate reply =
      candidates_of(searcher.search(passes ? next.after(kPass) : next, {.nodes = nodes}), position.size())
          .front();
  Candidate candidate = passes ? reply : reply.negated();
  candidate.move = move;
  candidate.line.insert(candidate.line.begin(), reply.move);
  if (passes) candidate.line.insert(candidate.line.begin(), kPass);
  return candidate;
}

}  // namespace

std::string_view MoveLoss::verdict() const {
  if (discs() >= 10) return "blunder";
  if (discs() >= 5 || (best.exact && value() > 0)) return "mistake";
  return discs() >= 2 ? "inaccuracy" : "";
}

std::vector<Candidate> candidates_of(const alphabeta::SearchResult& result, int size) {
  std::vector<Candidate> candidates;
  for (const alphabeta::Line& line : result.lines) {
    candidates.push_back(result.exact
                             ? Candidate::solved(line.move, static_cast<int>(std::lround(line.discs)))
                             : Candidate::estimated(line.move, line.discs, size));
    candidates.back().line = line.continuation;
  }
  return candidates;
}

Candidate candidate_of(const book::Values& values, const Position& position, const book::ValuedMove& move) {
  const auto [discs, exact] = move.value;
  Candidate candidate = exact ? Candidate::solved(move.move, static_cast<int>(std::lround(discs)))
                              : Candidate::estimated(move.move, discs, position.size());
  candidate.line = values.best_line(position.after(move.move));
  return candidate;
}

void equalise_symmetric_moves(const Position& position, std::vector<Candidate>& ranked) {
  for (int symmetry = 1; symmetry < kSymmetries; ++symmetry) {
    if (position.transformed(symmetry) != position) continue;
    for (auto first = ranked.begin(); first != ranked.end(); ++first) {
      const Candidate image = transformed(*first, symmetry, position.size());
      const auto twin = std::ranges::find(first + 1, ranked.end(), image.move, &Candidate::move);
      if (twin == ranked.end()) continue;
      *twin = image;
      std::rotate(first + 1, twin, twin + 1);
    }
  }
}

MoveLoss judge_move(std::span<const Candidate> ranked, Move played) {
  const auto made = std::ranges::find(ranked, played, &Candidate::move);
  if (made == ranked.end()) throw std::invalid_argument("the move played is not among those ranked");
  return {*made, ranked.front().discs > made->discs ? ranked.front() : *made};
}

MoveLoss review_move(alphabeta::Searcher& searcher, const Position& position, Move played,
                     int exact_empties) {
  const std::int64_t nodes = position.empties() <= exact_empties ? 0 : review_nodes(position);
  Candidate best = played == kPass
                       ? search_after(searcher, position, kPass, nodes)
                       : candidates_of(searcher.search(position, {.nodes = nodes}), position.size()).front();
  for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
    const Candidate image = transformed(best, symmetry, position.size());
    if (image.move == played && position.transformed(symmetry) == position) return {image, image};
  }
  // Estimates compare well only if they come from searches of the same kind.
  Candidate made = search_after(searcher, position, played, best.exact ? 0 : nodes / 2);
  if (!best.exact) best = search_after(searcher, position, best.move, nodes / 2);
  best.exact = made.exact = best.exact && made.exact;
  return {made, best.discs > made.discs ? best : made};
}

}  // namespace outflank::engine
