#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <span>
#include <vector>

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

struct Turn {
  const LiveGame* game = nullptr;
  int slot = 0;  // from 0; see mcts::Searcher::Request
  std::uint64_t seed = 0;
};

// A player without a search tree puts its whole policy on its move.
struct Decision : mcts::Analysis {
  std::optional<double> discs;  // the final margin that the side to move expects, if the player estimates one
};

// Thrown by a player that is interrupted with no move to give.
class Interrupted : public std::exception {};

// Anything that chooses moves. A player belongs to one thread.
class Player {
 public:
  virtual ~Player() = default;

  // The turns are at different tables. Any position will do: the move is legal, or kPass after the end.
  // Once the player's interrupt is raised it answers in haste, or throws Interrupted.
  virtual std::vector<Decision> decide(std::span<const Turn> turns) = 0;

  Decision decide_one(const LiveGame& game, std::uint64_t seed) {
    const Turn turn{&game, 0, seed};
    return decide({&turn, 1}).front();
  }

  // How many games it gains from playing at once.
  [[nodiscard]] virtual int slots() const { return 1; }

  // After this, play at the table owes nothing to the games before.
  virtual void new_game(int /*slot*/) {}

  // Throws InputError if it cannot be given a game that starts here.
  virtual void check_start(const Position& /*start*/) {}
};

// A player that takes one position at a time, and need not think about passes or finished games.
class SerialPlayer : public Player {
 public:
  std::vector<Decision> decide(std::span<const Turn> turns) final;

 protected:
  // The side to move can place a disc. The policy may be left empty.
  virtual Decision choose(const LiveGame& game, std::uint64_t seed) = 0;
};

// A decision from a margin that is exact (the value is its sign) or an estimate (the value grows with it).
Decision exact_decision(Move move, int margin);
Decision estimated_decision(Move move, double margin);

// The other way: roughly the margin that a decision stands for.
double expected_margin(const Decision& decision);

}  // namespace outflank::engine
