#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "common/settings.h"
#include "mcts/search_options.h"
#include "model/options.h"
#include "rules/game.h"
#include "selfplay/options.h"

namespace outflank::training {

struct StopOptions {
  double seconds = 600;
  std::int64_t games = 0;

  void declare(Settings& settings);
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
  double time_share = 0.02;
  int closing_games = 100;

  void declare(Settings& settings);
};

// Everything about a run.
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
  StopOptions stop;
  CheckpointOptions checkpoint;
  ReportOptions report;
  LadderOptions ladder;

  // They refer to this object.
  Settings settings();

  // Every key and its value.
  [[nodiscard]] std::map<std::string, std::string> values() const;
  [[nodiscard]] std::string to_yaml() const;

  // The keys that a run keeps for good (the game, the network and the seed) in which another config's
  // values() differ, such as "game.size 6 (not 8)". Empty if there are none.
  [[nodiscard]] std::string conflicts_with(const std::map<std::string, std::string>& other) const;
};

}  // namespace outflank::training
