#pragma once

#include <string>
#include <vector>

#include "arena/tune/spsa.h"
#include "engine/players/player_spec.h"

namespace outflank::arena {

// A player with some of its numeric options left open.
class VariedPlayer {
 public:
  // `loaded` is the player of that text, with its model. Each range is "OPTION=LOW,HIGH". Throws InputError
  // for one that the player does not allow.
  VariedPlayer(std::string text, engine::PlayerSpec loaded, const std::vector<std::string>& ranges);

  [[nodiscard]] const std::vector<Parameter>& parameters() const { return parameters_; }

  // The player's own values, or the middle of a range that does not hold it.
  [[nodiscard]] const ParameterValues& start() const { return start_; }

  // Values are rounded, to whole numbers or else to a thousandth of their range or finer.
  [[nodiscard]] ParameterValues rounded(ParameterValues values) const;
  [[nodiscard]] engine::PlayerSpec at(const ParameterValues& values) const;

 private:
  void add(const std::string& range);

  std::string text_;
  engine::PlayerSpec loaded_;
  std::vector<Parameter> parameters_;
  ParameterValues start_;
};

}  // namespace outflank::arena
