#pragma once

// The seam for players. A new kind is a PlayerKind in a file of its own, and a line in the table in
// player_spec.cpp; no other code asks which kind it has.

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "common/interrupt.h"
#include "common/settings.h"
#include "engine/players/player.h"
#include "model/evaluator.h"

namespace outflank::engine {

// A time for a move that stands for none, so that only the game's clock or an interrupt ends the search.
inline constexpr double kUntilStopped = 86'400;

// What matches, analysis and the protocols need to know about a player.
struct PlayerTraits {
  bool evaluates = false;             // its decisions have a value
  bool evaluates_every_seat = false;  // even with three or more players
  bool gives_lines = false;           // its search finds principal variations
  bool ranks_moves = false;           // one search gives all of Turn::lines comparable values
  bool uses_seed = false;             // its choice among moves that it evaluates varies with Turn::seed
  bool timed = false;                 // it has a time for each move
  bool leaves_search_open = false;    // it is a model with neither a search nor a limit named
  bool external = false;              // it is another program, with one board and no way to be interrupted
  int exact_empties = 0;              // it plays perfectly from here
  int threads = 0;                    // that it asks for; 0 takes what it is given
};

// Where a player's model comes from, and the model once it is loaded.
struct ModelSource {
  std::string path;  // empty for a model that is only in memory
  std::optional<model::Model> model;
};

// What a player is made for.
struct PlayerContext {
  std::string name;  // its own, for messages
  Game game;
  int threads = 1;  // one means the caller's
  const Interrupt& interrupt;
};

// A kind of player together with the values of its options.
class PlayerKind {
 public:
  virtual ~PlayerKind() = default;
  [[nodiscard]] virtual std::unique_ptr<PlayerKind> clone() const = 0;

  // Declares the options, in the order in which a player's name lists them.
  virtual void declare(Settings& /*settings*/) {}

  // Called once the `given` keys are set: fills in the defaults that depend on them. Throws InputError.
  virtual void resolve(const std::set<std::string>& /*given*/) {}

  // Whether the player's name lists this option. One that has no effect is left out.
  [[nodiscard]] virtual bool lists(const std::string& /*key*/) const { return true; }

  [[nodiscard]] virtual PlayerTraits traits() const { return {}; }

  // Throws InputError, with the bare reason, if it cannot play the game.
  virtual void check_plays(const Game& /*game*/) const {}

  [[nodiscard]] virtual std::unique_ptr<Player> make(const PlayerContext& context) const = 0;

  // For a kind that plays with a model.
  [[nodiscard]] virtual const ModelSource* model_source() const { return nullptr; }

  // The changes behind PlayerSpec's with_model(), for_clock() and so on. Each returns whether it applies.
  virtual bool set_model(const ModelSource& /*source*/) { return false; }
  virtual bool use_strong_default() { return false; }
  virtual bool use_clock() { return false; }
  virtual bool use_depth(int /*depth*/) { return false; }
  virtual bool use_skill(int /*skill*/) { return false; }
  virtual bool use_for_advice() { return false; }
  virtual bool search_one_ply_less() { return false; }
};

// Gives a kind its clone().
template <class Kind>
class CopyableKind : public PlayerKind {
 public:
  [[nodiscard]] std::unique_ptr<PlayerKind> clone() const final {
    return std::make_unique<Kind>(static_cast<const Kind&>(*this));
  }

 private:
  CopyableKind() = default;
  friend Kind;
};

// Declares the option `seconds`, a time for each move.
inline void declare_seconds(Settings& settings, double& seconds) {
  settings.number("seconds", seconds, 0, kUntilStopped, "Time for a move; 0 sets none");
}

// Declares an option that takes any text.
void declare_text(Settings& settings, std::string key, std::string& field, std::string help);

std::unique_ptr<PlayerKind> model_kind();
std::unique_ptr<PlayerKind> random_kind();
std::unique_ptr<PlayerKind> greedy_kind();
std::unique_ptr<PlayerKind> baseline_kind();
std::unique_ptr<PlayerKind> perfect_kind();
std::unique_ptr<PlayerKind> gtp_kind();  // these two start processes, and are in engine/protocols
std::unique_ptr<PlayerKind> nboard_kind();

}  // namespace outflank::engine
