#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "alphabeta/baseline/baseline.h"
#include "engine/players/player.h"
#include "engine/protocols/external.h"

namespace outflank::engine {

// A player as the command line names it, such as "alphabeta:depth=4". Each thread makes its own Player from
// it.
struct PlayerSpec {
  enum class Kind { kModel, kRandom, kGreedy, kAlphaBeta, kPerfect, kGtp, kNboard };

  // Throws InputError for a wrong option, or a path or program that is not there. Loads nothing.
  static PlayerSpec parse(std::string_view text);

  // Declares the options of this kind of player, in the order in which name() prints them.
  void declare(Settings& settings);

  // With every option resolved; parse() reads it back.
  [[nodiscard]] std::string name() const;

  [[nodiscard]] bool is_external() const { return kind == Kind::kGtp || kind == Kind::kNboard; }
  [[nodiscard]] bool is_on_clock() const;

  // An outside engine has one board, and a clock times one move, so neither can share a batch.
  [[nodiscard]] bool needs_own_game() const { return is_external() || is_on_clock(); }

  // How many may think at once: a player on a clock must have a core to itself.
  [[nodiscard]] int usable_threads(int threads) const;

  // Throws InputError if this kind of player cannot play the game.
  void check_plays(const Game& game) const;

  // Throws likewise. A model's game must be its own. One thread means the caller's.
  [[nodiscard]] std::unique_ptr<Player> make(const Game& game, int threads, const Interrupt& interrupt) const;
  [[nodiscard]] std::unique_ptr<Player> make(int size, int threads, const Interrupt& interrupt) const {
    return make(Game{.size = size}, threads, interrupt);
  }

  Kind kind = Kind::kModel;
  mcts::PlayOptions search;
  int solve_empties = 0;
  std::string path;
  model::Model model;                               // whoever parses the text loads this from `path`
  alphabeta::BaselineOptions baseline{.depth = 0};  // 0 until parse() knows whether there is a clock
  ExternalOptions external;
};

}  // namespace outflank::engine
