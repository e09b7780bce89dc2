#include <fmt/core.h>
#include <fmt/ranges.h>

#include <cctype>
#include <cmath>

#include "common/error.h"
#include "rules/position.h"

namespace outflank::inline rules {
namespace {

constexpr std::string_view kSeatLetters = "XORGBY";
constexpr std::array<std::string_view, kMaxPlayers> kSeatNames = {"Black", "White", "Red",
                                                                  "Green", "Blue",  "Yellow"};

}  // namespace

Position Position::from_cells(std::string_view cells, Seat to_move) {
  const auto size = static_cast<int>(std::lround(std::sqrt(cells.size())));
  if (!is_board_size(size) || cells.size() != size * size) {
    throw InputError(fmt::format("{} squares do not make a board", cells.size()));
  }
  return Position(size).with_cells(cells, to_move);
}

Position Position::with_cells(std::string_view cells, Seat to_move) const {
  if (cells.size() != size_ * size_)
    throw InputError(fmt::format("{0} squares do not make a {1}x{1} board", cells.size(), size_));
  const std::string_view letters = kSeatLetters.substr(0, players_);
  Position position = *this;
  position.discs_ = {};
  position.to_move_ = to_move;
  for (Move square = 0; square < size_ * size_; ++square) {
    const auto cell = static_cast<unsigned char>(cells[square]);
    if (cell == '-' || cell == '.') continue;
    const std::size_t seat = cell == '*' ? kBlack : letters.find(static_cast<char>(std::toupper(cell)));
    if (seat == std::string_view::npos)
      throw InputError(
          fmt::format("square {} is not {} or -", move_name(square, size_), fmt::join(letters, ", ")));
    position.put(square, static_cast<Seat>(seat));
  }
  return position;
}

std::string Position::cells() const {
  std::string text;
  for (Move square = 0; square < size_ * size_; ++square) {
    const Seat seat = owner(square);
    text += seat == kNobody ? '-' : kSeatLetters[seat];
  }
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

char seat_letter(Seat seat) { return kSeatLetters.at(seat); }

std::string seat_name(Seat seat) { return std::string(kSeatNames.at(seat)); }

}  // namespace outflank::inline rules
