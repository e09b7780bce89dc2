#pragma once

// The review of a game: what each move gave away. It needs no player, process or thread, so the terminal and
// the browser share it.

#include <span>
#include <string_view>
#include <vector>

#include "alphabeta/search/searcher.h"
#include "book/values.h"
#include "engine/candidate.h"

namespace outflank::engine {

// What a move that was played gave away, against the best one.
struct MoveLoss {
  Candidate played;
  Candidate best;

  [[nodiscard]] double value() const { return best.value.value_or(0) - played.value.value_or(0); }
  [[nodiscard]] double discs() const { return best.discs.value_or(0) - played.discs.value_or(0); }

  // "blunder" from 10 discs, "mistake" from 5, "inaccuracy" from 2, and otherwise empty. A move that provably
  // changes who wins is at least a mistake.
  [[nodiscard]] std::string_view verdict() const;

  // Whether it answers a problem: it loses nothing, or by estimate less than a disc.
  [[nodiscard]] bool is_best() const { return best.margin() - played.margin() < 1; }
};

std::vector<Candidate> candidates_of(const alphabeta::SearchResult& result, int size);

// A move of a book, with the book's best play after it.
Candidate candidate_of(const book::Values& values, const Position& position, const book::ValuedMove& move);

// A selective search can tell symmetric moves apart. This gives each the value and line of the first of its
// kind, and puts it next to that one.
void equalise_symmetric_moves(const Position& position, std::vector<Candidate>& ranked);

// `ranked` is best first, and holds the move played.
MoveLoss judge_move(std::span<const Candidate> ranked, Move played);

// From here review_move() spends enough to solve most positions.
inline constexpr int kReviewEndgameEmpties = 24;

// The default review of a move, whose budget is in nodes so that every machine agrees. It searches for the
// best move, and then after that and the one played. From `exact_empties` it solves them, whatever that
// takes. It is quickest when a game's moves are taken from the last to the first.
MoveLoss review_move(alphabeta::Searcher& searcher, const Position& position, Move played, int exact_empties);

}  // namespace outflank::engine
