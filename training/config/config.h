#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "common/settings.h"
#include "dataset/options.h"
#include "mcts/search_options.h"
#include "model/options.h"
#include "rules/game.h"
#include "selfplay/options.h"

namespace outflank::training {

struct StopOptions {
  double seconds = 600;
  std::int64_t games = 0;
  std::int64_t steps = 0;

  void declare(Settings& settings);
};

// For a `start_from` model of another network than the run's.
struct TeacherOptions {
  double share = 0.25;

  void declare(Settings& settings);
};

// How the learner's batch grows with the threads of the whole job. Its key is in the `learner` section.
struct BatchScaling {
  int batch_per_thread = 0;

  void declare(Settings& settings);
  [[nodiscard]] int batch_size(int least, int threads) const;
};

struct CheckpointOptions {
  double every_seconds = 60;
  int keep = 2;
  double milestone_growth = 0.5;

  void declare(Settings& settings);
};

struct ReportOptions {
  double every_seconds = 5;
  int sample_every_games = 500;

  void declare(Settings& settings);
};

struct LadderOptions {
  double every_seconds = 30;
  double time_share = 0.035;
  int closing_games = 100;

  void declare(Settings& settings);
};

// A whole config, with a struct for each section.
struct RunConfig {
  std::int64_t seed = 1;
  int threads = 0;
  std::string device = "auto";
  std::string start_from;
  Game game;
  model::ModelOptions model;
  mcts::SearchOptions search;
  selfplay::SelfPlayOptions selfplay;
  selfplay::ReplayOptions replay;
  model::LearnerOptions learner;
  BatchScaling scaling;
  dataset::DataOptions data;
  TeacherOptions teacher;
  StopOptions stop;
  CheckpointOptions checkpoint;
  ReportOptions report;
  LadderOptions ladder;

  // What the recipe's keys would be if the config did not name them, and what they were fitted to. A run
  // records these. Empty unless load_config() made this.
  std::map<std::string, std::string> defaults;

  // They refer to this object.
  Settings settings();

  // Every key and its value.
  [[nodiscard]] std::map<std::string, std::string> values() const;
  [[nodiscard]] std::string to_yaml() const;

  // Sets keys as values() gave them. Any that this release lacks are passed over.
  void apply(const std::map<std::string, std::string>& values);

  // The keys that a run keeps for good (the game, the network and the seed) in which another config's
  // values() differ, such as "game.size 6 (not 8)". Empty if there are none.
  [[nodiscard]] std::string conflicts_with(const std::map<std::string, std::string>& other) const;
};

inline bool is_model_key(std::string_view key) { return key.starts_with("model."); }

// Whether the key says how a network is trained.
inline bool is_recipe_key(std::string_view key) {
  return key.starts_with("search.") || key.starts_with("selfplay.") || key.starts_with("replay.") ||
         key.starts_with("learner.");
}

}  // namespace outflank::training
