#pragma once

// Other programs as players. Outflank keeps the board, and trusts them with nothing but the choice of a move.

#include <memory>
#include <string>

#include "common/stopwatch.h"
#include "engine/players/player.h"
#include "engine/protocols/process.h"

namespace outflank::engine {

struct ExternalOptions {
  int depth = 0;        // NBoard only
  double seconds = 0;   // for a move; 0 leaves the engine to its own settings
  double timeout = 60;  // for any answer, on top of `seconds`
  std::string dir;
  std::string cmd;
};

// Both start the engine. They throw EngineError, or InputError if it declines the board or the clock.
std::unique_ptr<Player> gtp_player(const std::string& name, const ExternalOptions& options, int size,
                                   const Interrupt& interrupt);
std::unique_ptr<Player> nboard_player(const std::string& name, const ExternalOptions& options,
                                      const Interrupt& interrupt);

// What the two protocols share: keeping the engine's board the same as ours, and checking its answers.
class ExternalPlayer : public SerialPlayer {
 public:
  void new_game(int /*slot*/) override { known_.reset(); }

 protected:
  ExternalPlayer(const std::string& name, const ExternalOptions& options, const Interrupt& interrupt)
      : options_(options), process_(name, Launch(options.cmd, options.dir), interrupt) {}

  virtual void set_up(const Position& start) = 0;
  virtual void tell(const Position& before, Move move) = 0;

  // Sends the moves that the engine lacks, or the whole game if it has another.
  void catch_up(const records::Record& game);

  // The engine's answer as a move, which must be legal.
  Move checked_move(const std::string& answer, const Position& position);

  // The next line, which must come within the timeout of the stopwatch's start.
  std::string await_line(const Stopwatch& asked);

  ExternalOptions options_;
  Process process_;
  std::optional<LiveGame> known_;  // the game as the engine has it
};

}  // namespace outflank::engine
