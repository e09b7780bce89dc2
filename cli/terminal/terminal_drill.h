#pragma once

#include <optional>

#include "cli/terminal/prompt.h"
#include "engine/game_reviewer.h"

namespace outflank::cli {

// Positions in which the user is to find the best move.
class TerminalDrill {
 public:
  enum class Next { kPosition, kPlayItOut };

  TerminalDrill(const engine::PlayerSpec& judge, const engine::AnalystOptions& options, Prompt& prompt,
                const Interrupt& interrupt);

  // Shows the position at the end of the record, and grades one move. Throws Interrupted.
  Next ask(const records::Record& problem);

  void print_total() const;

 private:
  void grade(const engine::LiveGame& game, Move move);
  std::optional<engine::MoveLoss> loss_of(const engine::LiveGame& game, Move move);

  engine::GameReviewer reviewer_;
  Prompt& prompt_;
  int answered_ = 0;
  int found_ = 0;
};

}  // namespace outflank::cli
