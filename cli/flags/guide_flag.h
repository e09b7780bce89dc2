#pragma once

#include <optional>
#include <string>

#include "alphabeta/guide.h"
#include "cli/command.h"
#include "rules/game.h"

namespace outflank::cli {

// --model, for the network that orders the solver's moves.
class GuideFlag {
 public:
  void declare(Arguments& arguments);

  // Returns the game of the model that the flag names, if it names one. Throws InputError.
  std::optional<Game> load();

  // Throws InputError if the flag names a model of another game.
  void check(const Game& game) const;

  [[nodiscard]] bool serves(const Game& game) const { return game_ == game; }
  [[nodiscard]] const alphabeta::GuideFactory& guides() const { return guides_; }

 private:
  std::string name_;
  std::optional<Game> game_;
  alphabeta::GuideFactory guides_;
};

}  // namespace outflank::cli
