#pragma once

// Other programs as players. Outflank keeps the board, and trusts them with nothing but the choice of a move.

#include <atomic>
#include <memory>
#include <string>

#include "common/stopwatch.h"
#include "engine/players/player_kind.h"
#include "engine/protocols/process.h"

namespace outflank::engine {

// The options of both `gtp` and `nboard`.
struct ExternalOptions {
  double seconds = 0;   // for a move; 0 leaves the engine to the game's clock, or to its own settings
  double timeout = 60;  // for any answer, on top of its time
  std::string dir;
  std::string cmd;

  // Shared by every copy of the engine, so that a match warns about its time once.
  std::shared_ptr<std::atomic<bool>> warned = std::make_shared<std::atomic<bool>>(false);

  void declare(Settings& settings);
  [[nodiscard]] bool lists(const std::string& key) const { return key != "seconds" || seconds > 0; }

  // Throws InputError if the program is not there.
  void check() const;
};

// Throws InputError, as PlayerKind::check_plays() does, for a game that GTP and NBoard cannot express.
void check_protocols_play(const Game& game);

// What the two protocols share: keeping the engine's board the same as ours, and checking its answers. Making
// one starts the engine, and throws EngineError, or InputError if it declines the board or the time.
class ExternalPlayer : public SerialPlayer {
 public:
  void new_game(int /*slot*/) override { known_.reset(); }

 protected:
  ExternalPlayer(const ExternalOptions& options, const PlayerContext& context)
      : name_(context.name),
        options_(options),
        process_(context.name, Launch(options.cmd, options.dir), context.interrupt) {}

  Decision choose(const Turn& turn) final;

  virtual void set_up(const Position& start) = 0;
  virtual void tell(const Position& before, Move move) = 0;
  virtual Decision ask_for_move(const Position& position) = 0;

  // The engine's answer as a move, which must be legal.
  Move checked_move(const std::string& answer, const Position& position);

  // The next line, which must come within the timeout of the stopwatch's start.
  std::string await_line(const Stopwatch& asked);

  std::string name_;
  ExternalOptions options_;
  Process process_;
  std::optional<LiveGame> known_;  // the game as the engine has it
  std::optional<TimeLeft> clock_;  // these two are of the turn under way
  Seat seat_ = kBlack;

 private:
  // Sends the moves that the engine lacks, or the whole game if it has another.
  void catch_up(const records::Record& game);

  void check_time_used(const Position& position, double seconds);

  int timed_moves_ = 0;
  double seconds_given_ = 0;
  double seconds_used_ = 0;
};

}  // namespace outflank::engine
