#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/terminal/board_view.h"
#include "cli/terminal/prompt.h"
#include "common/random.h"
#include "engine/analyst.h"

namespace outflank::cli {

// The player that gives hints and grades moves for an opponent: a model at its full strength, or the
// baseline.
engine::PlayerSpec adviser_for(const engine::PlayerSpec& opponent, const Game& game);

// A game between the user, on standard input and output, and a player that takes every other seat.
class TerminalGame {
 public:
  TerminalGame(const engine::PlayerSpec& opponent, records::Record opening, Seat user,
               const engine::AnalystOptions& options, Prompt& prompt, const Interrupt& interrupt);

  // Until the game ends, the user leaves or the interrupt is raised.
  void play();

  // The game so far, with the players' names.
  [[nodiscard]] records::Record record() const;

 private:
  void set_opponent(const engine::PlayerSpec& opponent);
  engine::Decision opponents_decision();
  void move_for_opponent();
  void resign(Seat seat);
  void show() const;
  void ask();
  void obey(const std::vector<std::string>& words);
  void hint();
  void undo();
  void set_skill(const std::string& skill);

  engine::PlayerSpec spec_;
  Seat user_;
  engine::AnalystOptions options_;
  const Interrupt& interrupt_;
  std::unique_ptr<engine::Analyst> opponent_;
  std::optional<engine::Analyst> adviser_;  // made for the first hint
  Random random_;
  Prompt& prompt_;
  BoardView view_;
  engine::LiveGame game_;
  std::optional<records::Verdict> resignation_;
  bool is_given_up_ = false;   // by `next`
  std::vector<Move> replies_;  // since the user's last move
};

}  // namespace outflank::cli
