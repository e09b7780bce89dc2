#include "rules/games/royal.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "common/error.h"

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

}  // namespace

std::string default_royal_opening(int size, int players) {
  const Game drawn = {.size = kOpeningSize,
                      .opening = (size < kOpeningSize ? kCrampedOpenings : kOpenings).at(players - 2)};
  const int border = (size - kOpeningSize) / 2;
  std::vector<Move> squares = drawn.opening_squares();
  for (Move& square : squares)
    square = (square / kOpeningSize + border) * size + square % kOpeningSize + border;
  return move_names(squares, size);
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
  if (game.opening.empty()) game.opening = default_royal_opening(game.size, game.players);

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

StartingDiscs royal_start(const Game& game) {
  StartingDiscs discs(game.players);
  discs[kBlack].push_back(game.squares() / 2);
  int number = 0;
  for (const Move square : game.opening_squares()) discs[number++ % game.players].push_back(square);
  return discs;
}

}  // namespace outflank::inline rules
