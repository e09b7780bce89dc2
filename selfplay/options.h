#pragma once

#include <cstdint>
#include <string>

#include "common/settings.h"

namespace outflank::selfplay {

// The config's `selfplay` section.
struct SelfPlayOptions {
  int games_per_thread = 256;
  int batch_size = 32;
  int moves_per_round = 0;
  int random_plies = 12;
  float sparring_share = 0.1F;
  float levelling_share = 0;
  float td_lambda = 0.5F;
  int exact_empties = 10;
  std::string openings;  // the trainer reads this file; see SelfPlay::set_openings()

  void declare(Settings& settings);
};

// The config's `replay` section.
struct ReplayOptions {
  double reuse = 2;
  double reanalyse = 0;
  double newest = 0.13;
  std::int64_t min_positions = 20'000;
  std::int64_t max_positions = 4'000'000;
  bool symmetries = true;

  void declare(Settings& settings);
};

}  // namespace outflank::selfplay
