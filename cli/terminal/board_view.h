#pragma once

// Positions and moves as a terminal shows them.

#include <span>
#include <string>

#include "engine/analyst.h"

namespace outflank::cli {

class BoardView {
 public:
  // In colour if standard output is a terminal and NO_COLOR is not set.
  BoardView();

  // The board with its legal squares marked, and a line of counts. In colour, the `recent` moves stand out.
  [[nodiscard]] std::string draw(const Position& position, std::span<const Move> recent = {}) const;

 private:
  [[nodiscard]] std::string disc(Seat seat) const;
  [[nodiscard]] std::string on_felt(const std::string& cell, int colour) const;

  bool coloured_;
  bool unicode_;
};

// Such as "+0.25", "+3.5 discs" or "exactly +4".
std::string worth(const engine::Candidate& candidate);

// Such as "Black wins by 12", for a finished game.
std::string result_text(const Position& end);

}  // namespace outflank::cli
