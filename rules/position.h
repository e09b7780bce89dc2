#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/board.h"
#include "rules/square.h"

namespace outflank {

// A player's place in the order of play.
using Seat = int;
inline constexpr Seat kBlack = 0;
inline constexpr Seat kWhite = 1;
inline constexpr Seat kNobody = -1;

constexpr Seat other(Seat seat) { return 1 - seat; }

// An Othello position of any size, which enforces the rules. A pass is a move here: the side to move may be
// one that has to pass. Searches take the board() and work on bitboards instead.
class Position {
 public:
  // The starting position. Throws InputError unless is_board_size(size).
  explicit Position(int size = 8);

  // From size * size cells, a1 first: X or * for Black, O for White, - or . for empty, in either case.
  // Throws InputError for anything else.
  static Position from_cells(std::string_view cells, Seat to_move);

  template <class Bits>
  static Position from_board(const Board<Bits>& board, Seat to_move, int size) {
    Position position(size);
    position.set_board(board);
    position.to_move_ = to_move;
    return position;
  }

  friend auto operator<=>(const Position&, const Position&) = default;

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] Seat to_move() const { return to_move_; }
  [[nodiscard]] Seat owner(Move square) const;
  [[nodiscard]] int discs(Seat seat) const;
  [[nodiscard]] int empties() const { return size_ * size_ - discs(kBlack) - discs(kWhite); }

  // The squares open to the side to move, in rising order; none if it must pass or the game is over.
  [[nodiscard]] std::vector<Move> legal_moves() const;
  [[nodiscard]] bool can_place() const;
  [[nodiscard]] bool must_pass() const { return !can_place() && !is_over(); }
  [[nodiscard]] bool is_over() const;

  // kPass is legal only when it is forced.
  [[nodiscard]] bool is_legal(Move move) const;

  // Throws InputError, and changes nothing, if the move is not legal.
  void play(Move move);
  [[nodiscard]] Position after(Move move) const;

  // The disc difference for `seat`, with the empty squares going to whoever leads: the score at the end.
  [[nodiscard]] int margin(Seat seat) const;

  [[nodiscard]] Position transformed(int symmetry) const;

  // The same position for all eight symmetric ones.
  [[nodiscard]] Position canonical() const;

  // The inverse of from_cells(), with X, O and -.
  [[nodiscard]] std::string cells() const;

  // Several lines of text, with coordinates.
  [[nodiscard]] std::string diagram() const;

  // Bits must be the layout for this size; see with_layout().
  template <class Bits>
  [[nodiscard]] Board<Bits> board() const {
    if constexpr (std::is_same_v<Bits, Bits64>) {
      return {board_.mover.words[0], board_.opponent.words[0]};
    } else {
      return board_;
    }
  }

 private:
  void set_board(const Board<Bits64>& board) { board_ = {{{board.mover}}, {{board.opponent}}}; }
  void set_board(const Board<Bits256>& board) { board_ = board; }
  void put(Move square, Seat seat);

  int size_;
  Seat to_move_ = kBlack;
  Board<Bits256> board_;  // a small board lies in the first words, in its own layout
};

// "Black" or "White".
std::string seat_name(Seat seat);

}  // namespace outflank
