#pragma once

#include <array>
#include <cstdlib>
#include <map>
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
  enum class Reason { kUnstated, kResigned, kTimedOut, kAgreed, kForfeited };

  // For Black. No game ends with a lead of one disc, since the empty squares go to the winner, so +1 and -1
  // stand for wins without a score, as 1-0 and 0-1 do.
  int margin = 0;
  Reason reason = Reason::kUnstated;

  friend bool operator==(const Verdict&, const Verdict&) = default;

  // A win without a score.
  static Verdict win_for(Seat winner, Reason reason = Reason::kUnstated) {
    return {winner == kBlack ? 1 : -1, reason};
  }

  // As a file states it. Many give the whole board for a game that was given up, which is no score.
  static Verdict stated(int margin, Reason reason, int squares) {
    return std::abs(margin) == squares && reason != Reason::kAgreed
               ? win_for(margin > 0 ? kBlack : kWhite, reason)
               : Verdict{margin, reason};
  }

  [[nodiscard]] bool has_score() const { return std::abs(margin) != 1; }

  // A loss on time or by a crash says nothing of who stood better.
  [[nodiscard]] bool reflects_play() const {
    return reason != Reason::kTimedOut && reason != Reason::kForfeited;
  }
};

// What a record says of a move, besides its square.
struct MoveAnnotation {
  std::optional<double> evaluation;  // the final margin in discs that the mover expected
  std::optional<double> seconds;     // that the mover took

  friend bool operator==(const MoveAnnotation&, const MoveAnnotation&) = default;
};

// What an annotator says of a move. PGN and SGF are written with these, and no reader keeps them.
struct Remark {
  enum class Fault { kNone, kInaccuracy, kMistake, kBlunder };

  std::string comment;
  Fault fault = Fault::kNone;
  std::vector<std::vector<Move>> variations;  // each to play in the move's place; legal, with its passes

  friend bool operator==(const Remark&, const Remark&) = default;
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
  std::optional<int> start_score;  // for the side to move, from a file that scores positions and not moves
  int given_plies = 0;             // the first moves that were dealt and not chosen, as XOT's eight
  std::string annotator;           // if there is one, PGN and SGF are written with the moves' evaluations too
  std::map<std::size_t, Remark> remarks;  // by index in `moves`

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

  // Black's margin, by the verdict or else by the finished board. An open game has none, and a win
  // without a score has +1 or -1: use score() for a number to show or to learn from.
  [[nodiscard]] std::optional<int> result() const {
    if (verdict) return verdict->margin;
    const Position last = end();
    return last.is_over() ? std::optional(last.margin(kBlack)) : std::nullopt;
  }

  // The same, but nothing for a win without a score.
  [[nodiscard]] std::optional<int> score() const {
    return verdict && !verdict->has_score() ? std::nullopt : result();
  }
};

}  // namespace outflank::records
