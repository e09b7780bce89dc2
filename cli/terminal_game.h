#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/analyst.h"
#include "arena/line_reader.h"
#include "cli/board_view.h"
#include "common/random.h"

namespace outflank {

inline constexpr int kTopLevel = 10;

// The baseline at this depth, or a model with four times the search of the level below. Throws InputError for
// any other player.
PlayerSpec at_level(PlayerSpec player, int level);

// A game between the user, on standard input and output, and a player that takes every other seat.
class TerminalGame {
 public:
  TerminalGame(const PlayerSpec& opponent, Record opening, Seat user, const AnalystOptions& options,
               const Interrupt& interrupt);

  // Until the game ends, the user leaves or the interrupt is raised.
  void play();

  // The game so far, with the players' names.
  [[nodiscard]] Record record() const;

 private:
  void move_for_opponent();
  void show() const;
  bool ask();  // false if the user leaves
  bool obey(const std::vector<std::string>& words);
  void move_for_user(const std::string& text);
  void hint();
  void undo();
  void set_level(const std::string& level);

  PlayerSpec spec_;
  Seat user_;
  AnalystOptions options_;
  const Interrupt& interrupt_;
  std::unique_ptr<Player> opponent_;
  std::optional<Analyst> adviser_;  // made for the first hint
  Random random_;
  LineReader input_;
  BoardView view_;
  Table table_;
  std::vector<Move> replies_;  // since the user's last move
};

}  // namespace outflank
