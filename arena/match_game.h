#pragma once

#include <array>
#include <string>

#include "arena/match.h"

namespace outflank::arena {

// One game of a match while it is played: the board, the clocks, and how it ends. Side 0 is the match's first
// player, and side 1 its second.
class MatchGame {
 public:
  // Which of a move's details go into the record.
  struct Notes {
    bool evaluation = false;
    bool seconds = false;
  };

  MatchGame(int number, records::Record opening, const MatchOptions& options);

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] int side_to_move() const { return side_of(live_.position().to_move()); }
  [[nodiscard]] bool is_over() const { return verdict_ || live_.position().is_over(); }

  // The time that a side has used, and the moves that it was asked for.
  [[nodiscard]] double seconds(int side) const { return seconds_[side]; }
  [[nodiscard]] int moves(int side) const { return moves_[side]; }

  // The request to the side to move. It refers to this game.
  [[nodiscard]] engine::Turn turn(int slot) const;

  // Makes the move and any forced passes, unless the mover resigned or `seconds` is more than it had left.
  void play(const engine::Decision& decision, double seconds, Notes notes);

  // The side to move loses, since its engine has crashed.
  void crash() { forfeit(records::Verdict::Reason::kForfeited); }

  // Of a game that is over. The names are by side.
  [[nodiscard]] PlayedGame result(const std::array<std::string, 2>& names) const;

 private:
  [[nodiscard]] int side_of(Seat seat) const { return seat == number_ % live_.position().players() ? 0 : 1; }
  [[nodiscard]] double seconds_left(const GameClock& clock, int side) const;
  void forfeit(records::Verdict::Reason reason);

  int number_;
  std::uint64_t seed_;
  std::array<std::optional<GameClock>, 2> clocks_;  // by side
  engine::LiveGame live_;
  std::vector<records::MoveAnnotation> annotations_;  // by ply
  std::optional<records::Verdict> verdict_;
  std::array<double, 2> seconds_{};
  std::array<int, 2> moves_{};
};

}  // namespace outflank::arena
