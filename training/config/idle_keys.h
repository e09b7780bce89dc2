#pragma once

#include <string>
#include <vector>

#include "training/config/config.h"

namespace outflank::training {

// Keys that can have no effect under the rest of a config.
struct IdleKeys {
  std::vector<std::string> keys;  // one that ends in a dot is a whole section
  std::string switched_by;        // the key that keeps them from acting
  std::string condition;          // such as "model.type resnet"

  [[nodiscard]] bool has(const std::string& key) const;
};

std::vector<IdleKeys> idle_keys(const RunConfig& config);

}  // namespace outflank::training
