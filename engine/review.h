#pragma once

// The review of a game: what each move gave away. It needs no player, process or thread, so the terminal and
// the browser share it.

#include <span>
#include <string_view>
#include <vector>

#include "alphabeta/search/searcher.h"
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
};

std::vector<Candidate> candidates_of(const alphabeta::SearchResult& result);

// Every legal move at one depth, best first. From `exact_empties` they are solved, whatever the limits are.
// The side to move can place a disc.
std::vector<Candidate> rank_moves(alphabeta::Searcher& searcher, const Position& position,
                                  alphabeta::SearchLimits limits, int exact_empties);

// `ranked` is best first, and holds the move played.
MoveLoss judge_move(std::span<const Candidate> ranked, Move played);

}  // namespace outflank::engine
