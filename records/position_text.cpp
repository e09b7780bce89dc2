#include "records/position_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "common/error.h"
#include "records/text.h"

namespace outflank::records {
namespace {

Position with_supplies(const Position& position, const Supplies& supplies) {
  const int most = position.size() * position.size() / 2;
  if (std::ranges::min(supplies) < 0 || std::ranges::max(supplies) > most)
    throw InputError(fmt::format("a side's supply must be from 0 to {} discs", most));
  return with_layout(position.size(), [&]<class Bits>(Bits) {
    auto board = position.board<Bits, ReversiBoard<Bits>>();
    board.mover_supply = supplies[position.to_move()];
    board.opponent_supply = supplies[other(position.to_move())];
    return position.with_board(board, position.to_move());
  });
}

}  // namespace

std::optional<Seat> seat_named(std::string_view word, int players) {
  const std::string name = lower_case(word);
  if (name == "*" || (name == "b" && players == 2)) return kBlack;  // with more players, B is Blue
  if (name == "w") return kWhite;
  for (Seat seat = 0; seat < players; ++seat) {
    if (name == lower_case(std::string(1, seat_letter(seat))) || name == lower_case(seat_name(seat)))
      return seat;
  }
  return std::nullopt;
}

// A zero is White's only beside X or *, as in Zebra: with 1 and 2, programs disagree about what it means.
Position position_of_cells(std::string cells, Seat to_move, const Game& game) {
  const bool zero_is_white = cells.find_first_of("Xx*") != std::string::npos;
  for (char& cell : cells) {
    if (is_one_of(cell, "Bb")) cell = 'X';
    if (is_one_of(cell, "Ww") || (cell == '0' && zero_is_white)) cell = 'O';
    if (cell == '_') cell = '-';
  }
  const Position position = Position::from_cells(cells, to_move);
  if (!game.traits().has_supply) return position;
  return Position(Game::reversi(position.size(), false)).with_cells(cells, to_move);
}

Position parse_position(std::string_view text, const Game& game, std::optional<Supplies> supplies) {
  std::istringstream words{std::string(text.substr(0, text.find(';')))};
  std::string cells;
  std::string side;
  for (std::string word; words >> word;) cells += std::exchange(side, word);
  const Seat mover = seat_named(side, game.players).value_or(kNobody);
  if (mover == kNobody)
    throw InputError("a position is its cells, a space, and the side to move, such as X or O");
  if (cells.size() != game.squares()) {
    throw InputError(
        fmt::format("the position has {} cells, and {} has {}", cells.size(), game.name(), game.squares()));
  }
  const Position position = Position(game).with_cells(cells, mover);
  if (!game.limits_discs()) {
    if (supplies) throw InputError(fmt::format("{} has no limit on discs, and so no supplies", game.name()));
    return position;
  }
  Supplies by_turns{};
  by_turns[mover] = (position.empties() + 1) / 2;
  by_turns[other(mover)] = position.empties() / 2;
  return with_supplies(position, supplies.value_or(by_turns));
}

std::string position_text(const Position& position) {
  return position.cells() + ' ' + seat_letter(position.to_move());
}

}  // namespace outflank::records
