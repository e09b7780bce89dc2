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

// The result of a game that was adjudicated, resigned or lost on time, which the board does not show.
struct Verdict {
  enum class Reason { kUnstated, kResigned, kTimedOut, kAgreed };

  int margin = 0;  // for Black; a win without a score takes the whole board
  Reason reason = Reason::kUnstated;

  friend bool operator==(const Verdict&, const Verdict&) = default;
};

// What a record says of a move, besides its square.
struct MoveAnnotation {
  std::optional<double> evaluation;  // the final margin in discs that the mover expected
  std::optional<double> seconds;     // that the mover took

  friend bool operator==(const MoveAnnotation&, const MoveAnnotation&) = default;
};

// The longest time that a file can give for a move or a clock, in seconds.
inline constexpr double kLongestClock = 1e8;

// One side's clock at the start of a game, in seconds.
struct TimeControl {
  double seconds = 0;
  double increment = 0;  // added for each move (a Fischer clock)
  double extension = 0;  // GGS's extra time, in which a side that has run out finishes the game

  friend bool operator==(const TimeControl&, const TimeControl&) = default;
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
  std::vector<MoveAnnotation> annotations;           // by index in `moves`, as far as the last annotated one
  std::array<std::optional<TimeControl>, 2> clocks;  // by seat

  friend bool operator==(const Record&, const Record&) = default;

  // The name of whoever has a seat.
  std::string& player(Seat seat) {
    return seat == kBlack ? black : seat == kWhite ? white : later_players[seat - 2];
  }
  [[nodiscard]] const std::string& player(Seat seat) const {
    return seat == kBlack ? black : seat == kWhite ? white : later_players[seat - 2];
  }

  // Of moves[ply]; empty if the record has none.
  [[nodiscard]] MoveAnnotation annotation(std::size_t ply) const {
    return ply < annotations.size() ? annotations[ply] : MoveAnnotation{};
  }

  void annotate(std::size_t ply, const MoveAnnotation& note) {
    if (note == annotation(ply)) return;
    if (ply >= annotations.size()) annotations.resize(ply + 1);
    annotations[ply] = note;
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
