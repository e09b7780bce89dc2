#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/square.h"

namespace outflank::inline rules {

struct Game;

// Black's, White's, and any further seats' squares at the start of a game.
using StartingDiscs = std::vector<std::vector<Move>>;

// The default for GameTraits::resolve: two players, a board of even size, and no opening to choose.
void resolve_two_player_game(Game& game);

// What sets a game apart and what it can do, stated once in its file of rules/games/. Other code asks these
// questions, never which game it is. A game can do only what it claims.
struct GameTraits {
  std::string_view name;  // the config's game.variant

  // The rules.
  StartingDiscs (*start)(const Game& game) = nullptr;               // null for an empty board
  void (*resolve)(Game& game) = resolve_two_player_game;            // its part of Game::resolve()
  std::string (*default_opening)(int size, int players) = nullptr;  // for a game that reads game.opening
  int centre_plies = 0;          // 4 if the game begins with the players filling the centre squares
  bool has_supply = false;       // each player may own a limited number of discs: game.limited_supply
  bool has_line_choice = false;  // the mover chooses which of the enclosed lines to flip
  bool has_many_seats = false;   // game.players may be more than two

  // What plays it, besides MCTS with a residual network.
  bool has_solver = false;    // the exact solver, and the other alpha-beta searches for two players
  bool has_patterns = false;  // the pattern network

  // What other programs know of it.
  bool has_protocols = false;  // GTP and NBoard can express it
  bool has_standard_records =
      false;  // GGF, SGF, OBF and WTHOR hold it, and a record that names no game means it

  // Black's final margin under perfect play, on the boards where that has been proved.
  std::optional<int> (*perfect_margin)(int size) = [](int /*size*/) -> std::optional<int> { return {}; };
};

}  // namespace outflank::inline rules
