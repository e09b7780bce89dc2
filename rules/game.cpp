#include "rules/game.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "common/error.h"
#include "common/settings.h"

namespace outflank::inline rules {
namespace {

constexpr int kRoyalSize = 9;

// For two to six players, as squares of a 7x7 board that is then centred on the real one. They were picked by
// simulating random and greedy play, to keep every seat alive through the first rounds and the game from
// stalling. On 5x5 the edge is so near that it needs its own.
constexpr int kOpeningSize = 7;
constexpr std::array kOpenings = {"c4 c5 d3 e5", "e5 d3 f5 c6 c4 f6", "c3 e4 b5 c5 d3 f2 e3 d6",
                                  "e3 d6 c2 f5 b4 f2 c3 e6 f6 b5", "d1 b7 g3 a2 f7 a3 c1 d3 g6 d2 g2 b5"};
constexpr std::array kCrampedOpenings = {"c4 c5 d3 e5", "e5 d3 f5 c6 c4 f6", "c3 e4 b5 c5 d3 f2 e3 d6",
                                         "b6 b3 f6 d6 e5 c4 f3 e3 c6 e6",
                                         "c5 e5 f3 f4 c2 b3 c3 d3 c4 b4 d5 b5"};

std::string default_opening(int size, int players) {
  const Game drawn = {.size = kOpeningSize,
                      .opening = (size < kOpeningSize ? kCrampedOpenings : kOpenings).at(players - 2)};
  const int border = (size - kOpeningSize) / 2;
  std::vector<Move> squares = drawn.opening_squares();
  for (Move& square : squares)
    square = (square / kOpeningSize + border) * size + square % kOpeningSize + border;
  return move_names(squares, size);
}

// A whole number that notes when it is set.
Settings::Entry tracked(std::string_view name, int& field, bool& given, int low, int high,
                        std::string_view help) {
  Settings plain;
  plain.number(name, field, low, high, help);
  Settings::Entry entry = plain.entries().front();
  entry.set = [set = entry.set, &given](std::string_view text) {
    const bool allowed = set(text);
    given = given || allowed;
    return allowed;
  };
  return entry;
}

void resolve_royal(Game& game) {
  if (!game.size_given) game.size = kRoyalSize;
  if (!game.players_given) game.players = kMaxPlayers;
  if (game.size < kMinSize || game.size > kMaxSize || game.size % 2 == 0) {
    throw InputError(fmt::format("game.size must be an odd number from {} to {} for royal, not '{}'",
                                 kMinSize + 1, kMaxSize - 1, game.size));
  }
  if (game.players < 2 || game.players > kMaxPlayers)
    throw InputError(fmt::format("game.players must be from 2 to {}, not '{}'", kMaxPlayers, game.players));
  if (game.opening.empty()) game.opening = default_opening(game.size, game.players);

  const std::vector<Move> squares = game.opening_squares();
  for (const Move square : squares) {
    const std::string name = move_name(square, game.size);
    if (square == game.squares() / 2)
      throw InputError(fmt::format("game.opening has {}, the centre, which the first cube takes", name));
    if (std::ranges::count(squares, square) > 1)
      throw InputError(fmt::format("game.opening repeats {}", name));
  }
  if (squares.size() != 2 * game.players) {
    throw InputError(fmt::format("game.opening must have {} squares for {} players, not {}", 2 * game.players,
                                 game.players, squares.size()));
  }
  game.opening = move_names(squares, game.size);
}

Game resolved(Game game) {
  game.size_given = game.players_given = true;
  game.resolve();
  return game;
}

}  // namespace

Game Game::othello(int size) { return resolved({.size = size}); }

Game Game::reversi(int size, bool limited_supply) { return resolved({"reversi", size, 2, limited_supply}); }

Game Game::royal(int players, int size, std::string opening) {
  return resolved({"royal", size, players, true, std::move(opening)});
}

void Game::declare(Settings& settings) {
  settings.choice("variant", variant, {"othello", "reversi", "royal"}, "The rules.");
  Settings::Entry side =
      tracked("size", size, size_given, kMinSize, kMaxSize, "Squares along a side. Royal's default is 9.");
  side.allowed = fmt::format("an even number from {} to {} (odd for royal)", kMinSize, kMaxSize);
  settings.add(std::move(side));
  settings.add(tracked("players", players, players_given, 2, kMaxPlayers,
                       "How many play. Only royal has more than two, and its default is 6."));
  settings.flag("limited_supply", limited_supply,
                "Reversi: each player owns half the discs, and passes once they are used up.");
  settings.add({"opening", "auto or a list of squares",
                "Royal: the numbered opening squares in order, two for each player.",
                [this] { return opening.empty() ? "auto" : opening; },
                [this](std::string_view text) {
                  opening = text == "auto" ? "" : text;
                  return true;
                }});
}

void Game::resolve() {
  if (!limited_supply && !is_reversi())
    throw InputError(fmt::format("game.limited_supply is a setting of reversi, not of {}", variant));
  if (is_royal()) {
    resolve_royal(*this);
  } else if (!is_board_size(size)) {
    throw InputError(fmt::format("game.size must be an even number from {} to {} for {}, not '{}'", kMinSize,
                                 kMaxSize, variant, size));
  } else if (players != 2) {
    throw InputError(
        fmt::format("game.players must be 2 for {}, not '{}'; royal has more", variant, players));
  } else if (!opening.empty()) {
    throw InputError(fmt::format("game.opening is a setting of royal, not of {}", variant));
  }
  size_given = players_given = true;
}

std::vector<Move> Game::opening_squares() const {
  std::string text = opening;
  std::ranges::replace_if(text, [](char c) { return c == ',' || c == '[' || c == ']'; }, ' ');
  std::istringstream words(text);
  std::vector<Move> squares;
  for (std::string word; words >> word;) {
    const std::optional<Move> square = parse_move(word, size);
    if (!square || *square == kPass || move_lines(*square) != 0) {
      throw InputError(
          fmt::format("game.opening has '{0:.20}', which is not a square of the {1}x{1} board", word, size));
    }
    squares.push_back(*square);
  }
  return squares;
}

std::string Game::name() const {
  std::string text = fmt::format("{0}x{0} {1}", size, variant);
  if (!limited_supply) text += " with unlimited discs";
  if (is_royal() || players != 2) text += fmt::format(" for {} players", players);
  if (!opening.empty() && opening != default_opening(size, players)) text += " opening at " + opening;
  return text;
}

}  // namespace outflank::inline rules
