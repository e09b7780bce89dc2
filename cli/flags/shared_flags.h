#pragma once

// The flags that several commands take.

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "rules/game.h"

namespace outflank::cli {

// --size, --variant and --set game.KEY=VALUE.
class GameFlags {
 public:
  void declare(Arguments& arguments);

  // The game that the flags name, if any was given. Throws InputError for a bad value.
  [[nodiscard]] std::optional<Game> given() const;
  [[nodiscard]] Game game() const { return given().value_or(Game{}); }

 private:
  std::string size_;
  std::string variant_;
  std::vector<std::string> assignments_;
};

// --threads.
class ThreadsFlag {
 public:
  void declare(Arguments& arguments);
  [[nodiscard]] int count() const;

 private:
  int threads_ = 0;
};

}  // namespace outflank::cli
