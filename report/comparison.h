#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "arena/stats/statistics.h"

namespace outflank::report {

// Runs that were rated in one tournament, grouped by setting: what a sweep finds, and what `report A B` does
// with one run for each. The mean rating of the final models is 0.
struct Comparison {
  struct Checkpoint {
    std::int64_t games = 0;
    std::int64_t steps = 0;
    double seconds = 0;
    arena::Elo elo;
    int games_played = 0;  // in the tournament
  };

  struct Run {
    std::int64_t seed = 0;
    std::string directory;                // for a sweep, within its own
    std::string failure;                  // if there is one, there are no checkpoints
    std::vector<Checkpoint> checkpoints;  // oldest first, so the last is the final model
  };

  struct Setting {
    std::string name;
    std::vector<std::pair<std::string, std::string>> values;
    std::vector<Run> runs;
    std::optional<arena::Elo> elo;   // the mean of its runs; nothing if all failed
    std::optional<arena::Elo> lead;  // over the first setting; see arena::GroupRating for this and the next
    bool is_strongest = false;

    [[nodiscard]] int finished_runs() const;

    // Its line of `sweep --json`.
    [[nodiscard]] nlohmann::ordered_json json() const;
  };

  std::string game;
  std::string player_options;
  std::string remark;  // ends the conclusion
  int games_each = 0;  // that a final model played against the others
  std::vector<Setting> settings;

  // The verdicts in a few sentences, for the terminal and the pages alike.
  [[nodiscard]] std::string conclusion() const;

  // A row for each run.
  [[nodiscard]] std::string csv() const;
  [[nodiscard]] nlohmann::ordered_json json() const;
};

}  // namespace outflank::report
