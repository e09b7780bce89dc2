#include "rules/position.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/error.h"
#include "rules/game.h"

namespace outflank {
namespace {

template <class Bits>
Bits legal_on(const Board<Bits>& board, int size) {
  static constexpr auto kAreas = [] {
    std::array<Bits, kStride<Bits> + 1> areas{};
    for (int side = 0; side <= kStride<Bits>; ++side) areas[side] = board_area<Bits>(side);
    return areas;
  }();
  return legal_moves(board, kAreas[size]);
}

}  // namespace

Position::Position(int size) : size_(size) {
  if (!is_board_size(size)) {
    throw InputError(
        fmt::format("the board size must be even and from {} to {}, not {}", kMinSize, kMaxSize, size));
  }
  const Move top_left = (size / 2 - 1) * (size + 1);
  put(top_left, kWhite);
  put(top_left + 1, kBlack);
  put(top_left + size, kBlack);
  put(top_left + size + 1, kWhite);
}

Position Position::from_cells(std::string_view cells, Seat to_move) {
  const auto size = static_cast<int>(std::lround(std::sqrt(cells.size())));
  if (!is_board_size(size) || cells.size() != size * size) {
    throw InputError(fmt::format("{} squares do not make a board", cells.size()));
  }
  Position position(size);
  position.board_ = {};
  position.to_move_ = to_move;
  for (Move square = 0; square < size * size; ++square) {
    const char cell = cells[square];
    if (cell == 'X' || cell == 'x' || cell == '*') {
      position.put(square, kBlack);
    } else if (cell == 'O' || cell == 'o') {
      position.put(square, kWhite);
    } else if (cell != '-' && cell != '.') {
      throw InputError(fmt::format("square {} is not X, O or -", move_name(square, size)));
    }
  }
  return position;
}

void Position::put(Move square, Seat seat) {
  (seat == to_move_ ? board_.mover : board_.opponent) |= single<Bits256>(bit_of(square, size_));
}

Seat Position::owner(Move square) const {
  if (contains(board_.mover, bit_of(square, size_))) return to_move_;
  return contains(board_.opponent, bit_of(square, size_)) ? other(to_move_) : kNobody;
}

int Position::discs(Seat seat) const { return count(seat == to_move_ ? board_.mover : board_.opponent); }

std::vector<Move> Position::legal_moves() const {
  return with_layout(size_, [&]<class Bits>(Bits) {
    std::vector<Move> moves;
    for (Bits legal = legal_on(board<Bits>(), size_); legal;)
      moves.push_back(square_of(pop_first(legal), size_));
    return moves;
  });
}

bool Position::can_place() const {
  return with_layout(size_,
                     [&]<class Bits>(Bits) { return static_cast<bool>(legal_on(board<Bits>(), size_)); });
}

bool Position::is_over() const {
  return !can_place() &&
         with_layout(size_, [&]<class Bits>(Bits) { return !legal_on(after_pass(board<Bits>()), size_); });
}

bool Position::is_legal(Move move) const {
  if (move == kPass) return must_pass();
  if (move < 0 || move >= size_ * size_) return false;
  return with_layout(
      size_, [&]<class Bits>(Bits) { return contains(legal_on(board<Bits>(), size_), bit_of(move, size_)); });
}

void Position::play(Move move) {
  if (!is_legal(move)) {
    throw InputError(fmt::format("{} is not legal for {}", move_name(move, size_), seat_name(to_move_)));
  }
  with_layout(size_, [&]<class Bits>(Bits) {
    set_board(move == kPass ? after_pass(board<Bits>()) : after_move(board<Bits>(), bit_of(move, size_)));
  });
  to_move_ = other(to_move_);
}

Position Position::after(Move move) const {
  Position next = *this;
  next.play(move);
  return next;
}

int Position::margin(Seat seat) const {
  return final_margin(seat == to_move_ ? board_ : after_pass(board_), size_ * size_);
}

Position Position::transformed(int symmetry) const {
  Position moved = *this;
  with_layout(size_, [&]<class Bits>(Bits) {
    const auto [mover, opponent] = board<Bits>();
    moved.set_board(
        Board<Bits>{transform_bits(mover, symmetry, size_), transform_bits(opponent, symmetry, size_)});
  });
  return moved;
}

Position Position::canonical() const {
  Position least = *this;
  for (int symmetry = 1; symmetry < kSymmetries; ++symmetry) least = std::min(least, transformed(symmetry));
  return least;
}

std::string Position::cells() const {
  std::string text;
  for (Move square = 0; square < size_ * size_; ++square) text += "-XO"[owner(square) + 1];
  return text;
}

std::string Position::diagram() const {
  std::string text = "  ";
  for (int column = 0; column < size_; ++column) text += fmt::format(" {:c}", 'a' + column);
  const std::string all = cells();
  for (Move square = 0; square < size_ * size_; ++square) {
    if (square % size_ == 0) text += fmt::format("\n{:2}", square / size_ + 1);
    text += {' ', all[square]};
  }
  return text + "\n";
}

std::string seat_name(Seat seat) { return seat == kBlack ? "Black" : "White"; }

}  // namespace outflank
