#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "rules/position.h"

namespace outflank::records {

// A move's exact final margin for the side that plays it.
struct ScoredMove {
  Move move = kPass;
  int score = 0;

  friend bool operator==(const ScoredMove&, const ScoredMove&) = default;
};

// A result that the board does not show, as a file states it.
struct Verdict {
  enum class Reason { kUnstated, kResigned, kTimedOut, kAgreed };

  int margin = 0;  // for Black; a win without a score takes the whole board
  Reason reason = Reason::kUnstated;

  friend bool operator==(const Verdict&, const Verdict&) = default;
};

// One game, whole or not, from any file format. A position from a problem file is a game with no moves.
struct Record {
  Position start;
  std::vector<Move> moves;  // all legal, with every forced pass written out, but none after the last disc
  std::string black;        // this text is UTF-8, and empty if unknown
  std::string white;
  std::string event;
  std::string date;
  std::vector<ScoredMove> scores;  // for the start of a problem, if the file gives them
  std::optional<Verdict> verdict;  // for a game that was decided off the board
  std::array<std::string, kMaxPlayers - 2> later_players;

  friend bool operator==(const Record&, const Record&) = default;

  // The name of whoever has a seat.
  std::string& player(Seat seat) {
    return seat == kBlack ? black : seat == kWhite ? white : later_players[seat - 2];
  }
  [[nodiscard]] const std::string& player(Seat seat) const {
    return seat == kBlack ? black : seat == kWhite ? white : later_players[seat - 2];
  }

  // The position after the last move.
  [[nodiscard]] Position end() const {
    Position position = start;
    for (const Move move : moves) position.play(move);
    return position;
  }

  // Black's margin, by the verdict or else by the finished board. An open game has none.
  [[nodiscard]] std::optional<int> result() const {
    if (verdict) return verdict->margin;
    const Position last = end();
    return last.is_over() ? std::optional(last.margin(kBlack)) : std::nullopt;
  }
};

}  // namespace outflank::records
