#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/players/book_player.h"
#include "engine/players/player_kind.h"

namespace outflank::engine {

struct NumericOption {
  double value = 0;
  bool is_whole = false;
};

// A player as the command line names it, such as "alphabeta:depth=4". It is an immutable value, from which
// each thread makes its own Player.
class PlayerSpec {
 public:
  // Throws InputError for a wrong option, or a path or program that is not there. Loads no model.
  static PlayerSpec parse(std::string_view text);

  // As parse(), and loads the model if the text names one.
  static PlayerSpec load(std::string_view text);

  // A model that is already in memory, with options such as "simulations=50" or "depth=4,selective=false".
  static PlayerSpec of(const model::Model& model, std::string_view options = "");

  // With every option resolved; parse() reads it back.
  [[nodiscard]] std::string name() const;

  // Nothing unless its kind has this option, and that takes a number.
  [[nodiscard]] std::optional<NumericOption> numeric_option(const std::string& key) const;

  [[nodiscard]] PlayerTraits traits() const;
  [[nodiscard]] const BookOption& book() const { return book_; }
  [[nodiscard]] bool is_external() const { return traits().external; }
  [[nodiscard]] bool is_on_clock() const { return on_game_clock_ || traits().timed; }

  // An external engine has one board, and a clock times one move, so neither can share a batch.
  [[nodiscard]] bool needs_own_game() const { return is_external() || is_on_clock(); }

  // How many may search at once on this many threads. On a clock, each of a player's threads needs a core.
  [[nodiscard]] int usable_threads(int threads) const;

  // The MODEL that the text names, or else empty; and that model, or null until it is loaded.
  [[nodiscard]] std::string model_path() const;
  [[nodiscard]] const model::Model* model() const;

  // With this model, from `path`, in place of its own. Throws InputError if its options do not suit the
  // model.
  [[nodiscard]] PlayerSpec with_model(const model::Model& model, const std::string& path) const;

  // For play and analysis outside a match: a model that names no limit takes its strongest search, for a
  // second a move. for_clock(), at_depth() and at_skill() still replace that.
  [[nodiscard]] PlayerSpec with_strong_default() const;

  // For play under a game's clock, or at a controller's depth. These set the strength of a player that names
  // no limit of its own.
  [[nodiscard]] PlayerSpec for_clock() const;
  [[nodiscard]] PlayerSpec at_depth(int depth) const;

  // In place of its own limit, one of engine/skill.h's levels. Throws InputError for a player that has none.
  [[nodiscard]] PlayerSpec at_skill(int skill) const;

  // The player that gives hints and reviews games for this one, unless its advice is worth nothing.
  [[nodiscard]] std::optional<PlayerSpec> adviser() const;

  // The player that values a move by searching the position after it, which needs a ply less. Nothing if it
  // is this one.
  [[nodiscard]] std::optional<PlayerSpec> replier() const;

  // Throws InputError if it cannot play the game.
  void check_plays(const Game& game) const;

  // Throws likewise. A model's game must be its own. One thread means the caller's.
  [[nodiscard]] std::unique_ptr<Player> make(const Game& game, int threads, const Interrupt& interrupt) const;
  [[nodiscard]] std::unique_ptr<Player> make(int size, int threads, const Interrupt& interrupt) const {
    return make(Game{.size = size}, threads, interrupt);
  }

 private:
  PlayerSpec(std::string_view kind_name, std::unique_ptr<PlayerKind> kind, BookOption book)
      : kind_name_(kind_name), kind_(std::move(kind)), book_(std::move(book)) {}

  // A copy to which `change` is applied, unless that returns false.
  template <class Change>
  std::optional<PlayerSpec> changed(Change change) const;

  std::string_view kind_name_;
  std::shared_ptr<const PlayerKind> kind_;
  BookOption book_;
  bool on_game_clock_ = false;
};

}  // namespace outflank::engine
