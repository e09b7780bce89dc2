#pragma once

#include <cstdint>
#include <memory>

#include "common/random.h"
#include "engine/players/player_spec.h"

namespace outflank::engine {

// A player for a program that may ask about a position of any game, as those that use C or Python do. The
// Player itself is made when it is first needed, and again when the game changes.
class LazyPlayer {
 public:
  LazyPlayer(PlayerSpec spec, int threads, std::uint64_t seed, const Interrupt& interrupt)
      : spec_(std::move(spec)), threads_(threads), random_(seed), interrupt_(interrupt) {}

  [[nodiscard]] const PlayerSpec& spec() const { return spec_; }

  // It fills in the turn's seed. Given a time, a player that names no limit of its own plays as on a clock.
  // Throws InputError if it cannot play the game.
  Decision decide(Turn turn);

  void seed(std::uint64_t seed) { random_ = Random(seed); }

  // After this, its decisions owe nothing to earlier searches.
  void forget();

  // Also frees the search's memory, and ends an external engine.
  void release() { player_.reset(); }

 private:
  PlayerSpec spec_;
  int threads_;
  Random random_;
  const Interrupt& interrupt_;
  std::unique_ptr<Player> player_;  // made for the next two
  Game game_;
  bool timed_ = false;
};

}  // namespace outflank::engine
