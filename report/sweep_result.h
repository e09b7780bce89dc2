#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "arena/stats/statistics.h"

namespace outflank::report {

// What a sweep found. Ratings are from the tournament of its final models, whose mean is 0.
struct SweepResult {
  struct Run {
    std::int64_t seed = 0;
    std::string directory;  // within the sweep's
    std::string failure;    // if there is one, the rest is unknown
    std::int64_t games = 0;
    double seconds = 0;
    double elo = 0;
  };

  struct Setting {
    std::string name;
    std::vector<std::pair<std::string, std::string>> values;
    std::vector<Run> runs;
    std::optional<arena::Elo> elo;   // the mean of its runs; nothing if all failed
    std::optional<arena::Elo> lead;  // over the first setting

    [[nodiscard]] int finished_runs() const;

    // Its line of `sweep --json`.
    [[nodiscard]] nlohmann::ordered_json json() const;
  };

  std::string game;
  std::string player_options;
  int games_each = 0;  // that a model played in the tournament
  std::vector<Setting> settings;

  // In a sentence or two: which setting is ahead, and which others the intervals do not tell from it.
  [[nodiscard]] std::string conclusion() const;

  // A row for each run.
  [[nodiscard]] std::string csv() const;
  [[nodiscard]] nlohmann::ordered_json json() const;
};

}  // namespace outflank::report
