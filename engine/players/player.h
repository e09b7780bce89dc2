#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/candidate.h"
#include "engine/time_control.h"
#include "mcts/searcher.h"
#include "records/record.h"

namespace outflank::engine {

// A game in progress, which keeps the position at the end of its record.
class LiveGame {
 public:
  explicit LiveGame(records::Record record) : record_(std::move(record)), position_(record_.end()) {}
  explicit LiveGame(const Position& start) : LiveGame(records::Record{.start = start}) {}

  [[nodiscard]] const records::Record& record() const { return record_; }
  [[nodiscard]] const Position& position() const { return position_; }

  // Throws InputError, and changes nothing, if the move is not legal.
  void play(Move move) {
    move = position_.plain(move);
    position_.play(move);
    record_.moves.push_back(move);
  }

  void pass_if_forced() {
    while (position_.must_pass()) play(kPass);
  }

 private:
  records::Record record_;
  Position position_;
};

// A player's answer, for the side to move. A player without a search tree puts its whole policy on its move.
struct Decision : mcts::Analysis {
  std::optional<double> discs;  // the final margin that it expects, if it estimates one
  bool exact = false;           // `discs` is the margin under perfect play
  int depth = 0;                // of an alpha-beta search, in plies
  int confidence = 0;           // of a selective search to the end of the game, in percent; else 0
  std::int64_t nodes = 0;
  bool resigns = false;  // `move` is then any legal one

  // Up to Turn::lines moves, its own first, as far as its search has looked at them. Analyst completes these.
  std::vector<Candidate> best;

  static Decision of(const Candidate& choice);
  [[nodiscard]] Candidate choice() const { return {move, value, discs, exact}; }
};

// A request for a move. The limits here come on top of the player's own.
struct Turn {
  const LiveGame* game = nullptr;
  int slot = 0;  // from 0; a player keeps its search tree between the turns of one slot
  std::uint64_t seed = 0;
  std::optional<TimeLeft> clock;
  double seconds = 0;  // for this move; 0 is no limit
  int lines = 0;       // how many moves to put in Decision::best (multi-PV)

  // An iterative search calls this with its answer at each depth.
  std::function<void(const Decision&)> on_iteration;

  // The least of a player's own time for a move, `seconds` and the clock's share; 0 if none sets a limit.
  [[nodiscard]] double time_limit(double own_seconds) const;
};

// Thrown by a player that is interrupted with no move to give.
class Interrupted : public std::exception {};

// Anything that chooses moves. One thread at a time may use a player.
class Player {
 public:
  virtual ~Player() = default;

  // The turns are in different slots. Any position will do: the move is legal, or kPass after the end.
  // Once the player's interrupt is raised it answers in haste, or throws Interrupted.
  virtual std::vector<Decision> decide(std::span<const Turn> turns) = 0;

  Decision decide_one(const Turn& turn) { return std::move(decide({&turn, 1}).front()); }
  Decision decide_one(const LiveGame& game, std::uint64_t seed) { return decide_one({&game, 0, seed}); }

  // Searches on the opponent's time in slot 0, until it is interrupted or has nothing more to gain.
  virtual void ponder(const LiveGame& /*game*/) {}

  // How many games it gains from playing at once.
  [[nodiscard]] virtual int slots() const { return 1; }

  // After this, play in the slot owes nothing to the games before.
  virtual void new_game(int /*slot*/) {}

  // Throws InputError if it cannot be given a game that starts here.
  virtual void check_start(const Position& /*start*/) {}
};

// A player that takes one position at a time, and is spared passes and finished games.
class SerialPlayer : public Player {
 public:
  std::vector<Decision> decide(std::span<const Turn> turns) final;

 protected:
  // The side to move can place a disc. The policy and the best moves may be left empty.
  virtual Decision choose(const Turn& turn) = 0;

 private:
  Decision pass(const Turn& turn);
};

// Fills in the policy and the best moves of a decision that knows only its own move.
void complete(Decision& decision, const Turn& turn);

}  // namespace outflank::engine
