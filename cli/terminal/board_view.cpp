#include "cli/terminal/board_view.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "common/system.h"

namespace outflank::cli {
namespace {

// From the terminal's 256 colours.
constexpr std::array kDiscColours = {16, 231, 196, 118, 45, 226};  // by seat
constexpr std::array kFeltColours = {28, 29};
constexpr int kRecentColour = 136;
constexpr int kMarkColour = 229;

std::string variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string inked(std::string_view text, int colour) {
  return fmt::format("\x1b[1;38;5;{}m{}", colour, text);
}

}  // namespace

BoardView::BoardView()
    : coloured_(is_terminal(stdout) && variable("NO_COLOR").empty() && variable("TERM") != "dumb"),
      unicode_(terminal_shows_unicode()) {}

std::string BoardView::draw(const Position& position, std::span<const Move> recent) const {
  const int size = position.size();
  const std::vector<Move> legal = position.legal_squares();
  std::string text = "   ";
  for (int column = 0; column < size; ++column) text += fmt::format(" {:c} ", 'a' + column);
  for (Move square = 0; square < size * size; ++square) {
    if (square % size == 0) text += fmt::format("\n{:2} ", square / size + 1);
    std::string cell = coloured_ ? " " : ".";
    if (std::ranges::count(legal, square) > 0)
      cell = coloured_ ? inked(unicode_ ? "·" : "*", kMarkColour) : "*";
    if (position.owner(square) != kNobody) cell = disc(position.owner(square));
    const bool is_recent =
        std::ranges::any_of(recent, [&](Move move) { return move_square(move) == square; });
    text += on_felt(cell, is_recent ? kRecentColour : kFeltColours[(square / size + square % size) % 2]);
  }
  text += "\n\n ";
  for (Seat seat = 0; seat < position.players(); ++seat) {
    text += fmt::format("  {}{}{} {}", on_felt(disc(seat), kFeltColours[0]), coloured_ ? " " : "",
                        seat_name(seat), position.discs(seat));
    if (const std::optional<int> supply = position.supply(seat))
      text += fmt::format(" ({} in hand)", *supply);
  }
  return text + "\n";
}

std::string BoardView::disc(Seat seat) const {
  const std::string letter(1, seat_letter(seat));
  return coloured_ ? inked(unicode_ ? "●" : letter, kDiscColours[seat]) : letter;
}

std::string BoardView::on_felt(const std::string& cell, int colour) const {
  return coloured_ ? fmt::format("\x1b[48;5;{}m {} \x1b[0m", colour, cell) : " " + cell + " ";
}

std::string worth(const engine::Candidate& candidate) {
  if (candidate.exact) return fmt::format("exactly {:+.0f}", *candidate.discs);
  if (candidate.discs) return fmt::format("{:+.1f} discs", *candidate.discs);
  return candidate.value ? fmt::format("{:+.2f}", *candidate.value) : "";
}

std::string result_text(const Position& end) {
  std::string winners;
  int count = 0;
  for (Seat seat = 0; seat < end.players(); ++seat) {
    if (end.margin(seat) > 0) return fmt::format("{} wins by {}", seat_name(seat), end.margin(seat));
    if (end.share(seat) > 0) winners += (count++ > 0 ? " and " : "") + seat_name(seat);
  }
  return count == end.players() ? "It is a draw" : winners + " share the win";
}

}  // namespace outflank::cli
