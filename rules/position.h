#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/reversi_board.h"
#include "rules/seats.h"

namespace outflank::inline rules {

// A position of any game, which enforces the rules. It is the slow, checked form for records, protocols and
// matches; searches work on bitboards (rules/rules.h). A pass is a move here, so the side to move may be one
// that has to pass.
class Position {
 public:
  // Othello's starting position. Throws InputError unless is_board_size(size).
  explicit Position(int size = 8);

  // The start of a resolved game. Royal Reversi's opening leaves no choice, so its cubes are already placed.
  explicit Position(const Game& game);

  // From size * size cells, a1 first: X or * for Black, O for White, - or . for empty, in either case.
  // Throws InputError for anything else. The game is Othello.
  static Position from_cells(std::string_view cells, Seat to_move);

  // As from_cells(), but in this position's game, with R, G, B and Y for any further seats. Supplies stay as
  // they are.
  [[nodiscard]] Position with_cells(std::string_view cells, Seat to_move) const;

  // Another position of this game, which must be for two.
  template <class Bits>
  [[nodiscard]] Position with_board(const Board<Bits>& board, Seat to_move) const {
    Position position = *this;
    position.to_move_ = to_move;
    position.discs_.of[to_move] = widened(board.mover);
    position.discs_.of[other(to_move)] = widened(board.opponent);
    return position;
  }

  template <class Bits>
  [[nodiscard]] Position with_board(const ReversiBoard<Bits>& board, Seat to_move) const {
    Position position = with_board(static_cast<const Board<Bits>&>(board), to_move);
    if (!limited_) return position;
    position.supply_[to_move] = board.mover_supply;
    position.supply_[other(to_move)] = board.opponent_supply;
    return position;
  }

  friend auto operator<=>(const Position&, const Position&) = default;

  [[nodiscard]] Game game() const;
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int players() const { return players_; }
  [[nodiscard]] const GameTraits& traits() const { return variant_traits(variant_); }

  // Whether the rest of the game follows Othello's rules, at least for this many plies.
  [[nodiscard]] bool plays_as_othello(int plies = kEndlessSupply) const;

  [[nodiscard]] Seat to_move() const { return to_move_; }
  [[nodiscard]] Seat owner(Move square) const;
  [[nodiscard]] int discs(Seat seat) const { return count(discs_.of[seat]); }
  [[nodiscard]] int empties() const { return size_ * size_ - count(discs_.all()); }

  // The discs that a seat has left to place, in a game that limits them.
  [[nodiscard]] std::optional<int> supply(Seat seat) const;

  // The squares open to the side to move, in rising order; none if it must pass or the game is over.
  [[nodiscard]] std::vector<Move> legal_squares() const;

  // The same, each followed in Royal Reversi by its other choices of lines.
  [[nodiscard]] std::vector<Move> legal_moves() const;

  // What the side to move would enclose from an empty square.
  [[nodiscard]] LineSet enclosed_lines(Move square) const;

  [[nodiscard]] bool can_place() const { return static_cast<bool>(legal_for(to_move_)); }
  [[nodiscard]] bool must_pass() const { return !can_place() && !is_over(); }
  [[nodiscard]] bool is_over() const;

  // kPass is legal only when it is forced.
  [[nodiscard]] bool is_legal(Move move) const;

  // The move's normal form, as legal_moves() gives it: one that names every line it encloses is its bare
  // square.
  [[nodiscard]] Move plain(Move move) const;

  // Throws InputError, and changes nothing, if the move is not legal.
  void play(Move move);
  [[nodiscard]] Position after(Move move) const;

  // As if the game ended here.
  [[nodiscard]] Score score(Seat seat) const { return discs_.score(seat, players_, size_ * size_); }
  [[nodiscard]] int margin(Seat seat) const { return score(seat).margin; }
  [[nodiscard]] double share(Seat seat) const { return score(seat).share(); }

  [[nodiscard]] Position transformed(int symmetry) const;

  // The canonical form: the same position for all eight symmetric ones.
  [[nodiscard]] Position canonical() const;

  // The inverse of with_cells(), with X, O, R, G, B, Y and -.
  [[nodiscard]] std::string cells() const;

  // Several lines of text, with coordinates.
  [[nodiscard]] std::string diagram() const;

  // For these two, Bits must be the layout for this size; see with_layout().
  template <class Bits>
  [[nodiscard]] Bits squares_of(Seat seat) const {
    return narrowed<Bits>(discs_.of[seat]);
  }

  // AnyBoard may also be a ReversiBoard.
  template <class Bits, class AnyBoard = Board<Bits>>
  [[nodiscard]] AnyBoard board() const {
    const auto [own, others] = discs_.seen_by(to_move_);
    const Board<Bits> seen = {narrowed<Bits>(own), narrowed<Bits>(others)};
    if constexpr (std::is_same_v<AnyBoard, Board<Bits>>) {
      return seen;
    } else {
      return {seen, narrowed<Bits>(open_centre()), supply_[to_move_], supply_[other(to_move_)]};
    }
  }

 private:
  void put(Move square, Seat seat) { discs_.of[seat] |= single<Bits256>(bit_of(square, size_)); }
  [[nodiscard]] Bits256 open_centre() const;
  [[nodiscard]] Bits256 legal_for(Seat seat) const;
  [[nodiscard]] std::string why_not(Move move) const;

  int size_;
  int players_ = 2;
  std::uint8_t variant_ = 0;  // see variant_number()
  bool limited_ = false;
  std::uint8_t opening_count_ = 0;
  std::array<std::uint8_t, 2 * kMaxPlayers> opening_{};  // kept only so that game() can name it
  std::array<int, 2> supply_ = {kEndlessSupply, kEndlessSupply};
  Seat to_move_ = kBlack;
  Discs<Bits256> discs_;  // a small board lies in the first words, in its own layout
};

// "Black", "White", "Red", "Green", "Blue" or "Yellow".
std::string seat_name(Seat seat);

// As in cells() and diagram().
char seat_letter(Seat seat);

}  // namespace outflank::inline rules
