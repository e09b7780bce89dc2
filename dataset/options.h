#pragma once

#include <string>
#include <vector>

#include "common/settings.h"

namespace outflank::dataset {

// The config's `data` section: supervised learning from files, alone or beside self-play.
struct DataOptions {
  std::vector<std::string> files;
  double share = 0.5;
  double held_out = 0.05;

  void declare(Settings& settings);

  // The part of each batch that comes from the files.
  [[nodiscard]] double batch_share() const { return files.empty() ? 0 : share; }
};

}  // namespace outflank::dataset
