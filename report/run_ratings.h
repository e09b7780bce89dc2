#pragma once

#include <cstdint>
#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "arena/stats/ratings.h"

namespace outflank::report {

// A run's ratings.json: its learning curve, the games behind it, and how it ended. docs/experiments.md has
// the fields.
struct RunRatings {
  static constexpr const char* kFile = "ratings.json";

  // The weights at one moment of the run.
  struct Point {
    std::int64_t games = 0;
    std::int64_t steps = 0;
    double seconds = 0;
    arena::Elo elo;
    int elo_games = 0;
    std::optional<double> disc_loss;          // see arena::EndgameSuite
    std::optional<double> solved_disc_error;  // see arena::ValueSuite
    int solved_empties = 0;                   // of that suite's positions
  };

  struct ClosingMatch {
    std::string opponent;
    int games = 0;
    int wins = 0;
    int draws = 0;
    int losses = 0;
    double score = 0;
  };

  // The final weights against the model of `start_from`.
  struct StartMatch {
    std::string model;
    int games = 0;
    arena::Elo lead;

    // In a sentence or two, which name the better model if that is the older one.
    [[nodiscard]] std::string summary() const;
  };

  std::vector<Point> points;            // oldest first
  std::vector<arena::Pairing> matches;  // with the players numbered as arena::LearningCurve does
  double curve_seconds = 0;             // the part of the run's time that went on the points
  bool ends_with_final = false;         // the last point is the weights that the run finished with
  std::optional<ClosingMatch> closing_match;
  std::optional<StartMatch> start_match;

  [[nodiscard]] std::optional<arena::Elo> final_elo() const {
    return ends_with_final ? std::optional(points.back().elo) : std::nullopt;
  }

  // With the names that metrics.jsonl gives the same fields.
  [[nodiscard]] nlohmann::json points_json() const;

  // Forgets whatever came after a save, and that the run had ended.
  void cut_back_to(std::int64_t steps);

  // A run without the file has no ratings. Throws InputError if it is damaged.
  static RunRatings read(const std::filesystem::path& directory);

  // For a reader that can do without them: a damaged file counts as none.
  static RunRatings read_or_none(const std::filesystem::path& directory);

  void write(const std::filesystem::path& directory) const;
};

}  // namespace outflank::report
