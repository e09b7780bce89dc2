#include "rules/position.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.h"
#include "rules/lines.h"

namespace outflank::inline rules {
namespace {

template <class Bits>
const Bits& area_of(int size) {
  static constexpr auto kAreas = [] {
    std::array<Bits, kStride<Bits> + 1> areas{};
    for (int side = 0; side <= kStride<Bits>; ++side) areas[side] = board_area<Bits>(side);
    return areas;
  }();
  return kAreas[size];
}

int checked_size(int size) {
  if (is_board_size(size)) return size;
  throw InputError(
      fmt::format("the board size must be even and from {} to {}, not {}", kMinSize, kMaxSize, size));
}

}  // namespace

Position::Position(int size) : Position(Game{.size = checked_size(size)}) {}

Position::Position(const Game& game)
    : size_(game.size),
      players_(game.players),
      variant_(variant_number(game.variant)),
      limited_(game.limits_discs()) {
  if (limited_) supply_.fill(game.squares() / 2);
  if (!game.opening.empty()) {
    for (const Move square : game.opening_squares()) opening_.at(opening_count_++) = square;
  }
  if (traits().start == nullptr) return;
  const StartingDiscs start = traits().start(game);
  for (Seat seat = 0; seat < players_; ++seat) {
    for (const Move square : start.at(seat)) put(square, seat);
  }
}

Game Position::game() const {
  return {.variant = std::string(traits().name),
          .size = size_,
          .players = players_,
          .limited_supply = limited_ || !traits().has_supply,
          .opening = move_names({opening_.begin(), opening_.begin() + opening_count_}, size_),
          .size_given = true,
          .players_given = true};
}

bool Position::plays_as_othello(int plies) const {
  return traits().has_solver && !open_centre() &&
         std::ranges::min(supply_) >= std::min(plies, kEndlessSupply);
}

Seat Position::owner(Move square) const {
  for (Seat seat = 0; seat < players_; ++seat) {
    if (contains(discs_.of[seat], bit_of(square, size_))) return seat;
  }
  return kNobody;
}

std::optional<int> Position::supply(Seat seat) const {
  return limited_ ? std::optional(supply_[seat]) : std::nullopt;
}

Bits256 Position::open_centre() const {
  if (traits().centre_plies == 0) return {};
  Bits256 centre;
  for (const Move square : centre_squares(size_)) centre |= single<Bits256>(bit_of(square, size_));
  return (discs_.all() & ~centre) ? Bits256() : centre & ~discs_.all();
}

Bits256 Position::legal_for(Seat seat) const {
  return with_layout(size_, [&]<class Bits>(Bits) {
    const Bits own = squares_of<Bits>(seat);
    const ReversiBoard<Bits> seen{{own, narrowed<Bits>(discs_.all()) ^ own},
                                  narrowed<Bits>(open_centre()),
                                  supply(seat).value_or(kEndlessSupply)};
    return widened(outflank::legal_moves(seen, area_of<Bits>(size_)));
  });
}

std::vector<Move> Position::legal_squares() const {
  std::vector<Move> squares;
  for (Bits256 legal = legal_for(to_move_); legal;) squares.push_back(square_of(pop_first(legal), size_));
  return squares;
}

std::vector<Move> Position::legal_moves() const {
  if (!traits().has_line_choice) return legal_squares();
  std::vector<Move> moves;
  for (const Move square : legal_squares()) {
    const LineSet all = enclosed_lines(square);
    for (LineSet some = all; some != 0; some = (some - 1) & all)
      moves.push_back(some == all ? square : with_lines(square, some));
  }
  return moves;
}

LineSet Position::enclosed_lines(Move square) const {
  return with_layout(size_, [&]<class Bits>(Bits) {
    return outflank::enclosed_lines(board<Bits>(), bit_of(square, size_));
  });
}

bool Position::is_over() const {
  for (int later = 0; later < players_; ++later) {
    if (legal_for((to_move_ + later) % players_)) return false;
  }
  return true;
}

bool Position::is_legal(Move move) const {
  if (move == kPass) return must_pass();
  const Move square = move_square(move);
  if (move < 0 || square >= size_ * size_ || !contains(legal_for(to_move_), bit_of(square, size_)))
    return false;
  return move == square || (traits().has_line_choice && (move_lines(move) & ~enclosed_lines(square)) == 0);
}

Move Position::plain(Move move) const {
  const Move square = move_square(move);
  return move != square && is_legal(move) && move_lines(move) == enclosed_lines(square) ? square : move;
}

// What the board does not show at a glance.
std::string Position::why_not(Move move) const {
  const Move square = move_square(move);
  if (move != square && is_legal(square)) {
    if (!traits().has_line_choice) return ": only in royal may the mover choose lines";
    return ": the lines there are " + line_names(enclosed_lines(square));
  }
  return move != kPass && supply(to_move_) == 0 ? ", who has no discs left" : "";
}

void Position::play(Move move) {
  if (!is_legal(move)) {
    throw InputError(
        fmt::format("{} is not legal for {}{}", move_name(move, size_), seat_name(to_move_), why_not(move)));
  }
  if (move != kPass) {
    const int bit = bit_of(move_square(move), size_);
    const LineSet lines = move_lines(move);
    discs_.give(to_move_, with_layout(size_, [&]<class Bits>(Bits) {
                  const Board<Bits> seen = board<Bits>();
                  return widened(single<Bits>(bit) |
                                 (lines == 0 ? flips(seen, bit) : discs_on_lines(seen, bit, lines)));
                }));
    if (limited_) --supply_[to_move_];
  }
  to_move_ = (to_move_ + 1) % players_;
}

Position Position::after(Move move) const {
  Position next = *this;
  next.play(move);
  return next;
}

Position Position::transformed(int symmetry) const {
  Position moved = *this;
  with_layout(size_, [&]<class Bits>(Bits) {
    for (Seat seat = 0; seat < players_; ++seat)
      moved.discs_.of[seat] = widened(transform_bits(squares_of<Bits>(seat), symmetry, size_));
  });
  return moved;
}

Position Position::canonical() const {
  Position least = *this;
  for (int symmetry = 1; symmetry < kSymmetries; ++symmetry) least = std::min(least, transformed(symmetry));
  return least;
}

}  // namespace outflank::inline rules
