#pragma once

#include <filesystem>
#include <optional>

#include "arena/match.h"
#include "arena/tune/tuning_log.h"
#include "arena/tune/varied_player.h"

namespace outflank::arena {

// Tunes a player's options by SPSA in self-play. Without a clock, the values after so many games depend only
// on the seed: not on the threads, nor on how often the tuning was stopped and resumed.
class Tuner {
 public:
  // `match` has the games to play in all, and the seed, threads and clock. Throws InputError, as TuningLog
  // does.
  Tuner(const VariedPlayer& player, Openings& openings, const MatchOptions& match, int games_per_step,
        const std::filesystem::path& directory);

  [[nodiscard]] const std::vector<TuningStep>& steps() const { return log_.steps(); }
  [[nodiscard]] int games() const { return steps().empty() ? 0 : steps().back().games; }
  [[nodiscard]] const ParameterValues& values() const { return values_after(steps().size()); }
  [[nodiscard]] bool is_finished() const { return games() >= match_.games; }

  // Plays the next step, and returns its match. One that is interrupted or fails changes nothing.
  MatchResult step(const Interrupt& interrupt);

 private:
  [[nodiscard]] const ParameterValues& values_after(std::size_t count) const {
    return count == 0 ? player_.start() : steps().at(count - 1).values;
  }

  const VariedPlayer& player_;
  Openings& openings_;
  MatchOptions match_;
  int games_per_step_;
  TuningLog log_;
};

}  // namespace outflank::arena
