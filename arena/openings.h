#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "common/random.h"
#include "engine/players/player.h"

namespace outflank::arena {

// Where a match's games start: unfinished games whose last positions all differ under symmetry.
class Openings {
 public:
  // Built-in ones, made from the seed as they are asked for. Each is the most even, by a shallow search, of a
  // few lines of random moves. There are as many plies as the board has rows, and four more in Reversi,
  // unless `plies` says.
  Openings(const Game& game, std::uint64_t seed, std::optional<int> plies = {});
  Openings(int size, std::uint64_t seed, std::optional<int> plies = {})
      : Openings(Game{.size = size}, seed, plies) {}

  // One or more records of one game, cut to `plies`, in an order drawn from the seed. If any is a finished
  // game, all are cut to the built-in length by default. Throws InputError if none leaves a move to play.
  Openings(std::vector<records::Record> records, std::uint64_t seed, std::optional<int> plies = {});

  [[nodiscard]] const Game& game() const { return game_; }

  // When there are no more, they repeat. Any thread may ask.
  records::Record at(int number);

  // Where each one so far begins, before its moves. Built-in ones all begin from the standard start.
  [[nodiscard]] std::vector<Position> starts() const;

 private:
  std::optional<engine::LiveGame> unseen_random_line();
  void generate_one();

  Game game_;
  int plies_ = 0;
  Random random_;
  Interrupt never_;
  std::unique_ptr<engine::Player> judge_;  // null once there are no more to make
  std::mutex mutex_;
  std::set<Position> seen_;
  std::vector<records::Record> lines_;
};

}  // namespace outflank::arena
