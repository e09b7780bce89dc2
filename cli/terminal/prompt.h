#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/protocols/line_reader.h"
#include "rules/position.h"

namespace outflank::cli {

// What the user types, on standard input. One serves all the games of a command, since it reads ahead.
class Prompt {
 public:
  explicit Prompt(const Interrupt& interrupt);

  // Asks for a line that is not blank, and hands its words to `obey` in lower case. If that throws
  // InputError, it says sorry and asks again. Returns false, without a call, once the user leaves.
  bool ask(Seat user, const std::function<void(const std::vector<std::string>& words)>& obey);

  [[nodiscard]] bool has_left() const { return has_left_; }

 private:
  const Interrupt& interrupt_;
  engine::LineReader input_;
  bool has_left_ = false;
};

// The legal move that the words name; "d 3" is d3. Throws InputError.
Move typed_move(const std::vector<std::string>& words, const Position& position);

// Such as " c4 e6", or in Royal Reversi " c4 e6:n+se", with the lines that there is a choice of.
std::string open_squares(const Position& position);

}  // namespace outflank::cli
