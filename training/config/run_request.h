#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "training/config/config.h"

namespace outflank::training {

// What a `train` command asks for.
struct RunRequest {
  RunConfig config;
  std::filesystem::path directory;
};

// `source` is a config file, a shipped config or a run directory, and `directory` may be empty for the
// default. If that holds a run, the keys that neither the config nor the assignments name are as they were
// when it began; see Manifest::own_defaults(). Throws InputError.
RunRequest resolve_request(const std::filesystem::path& source, std::filesystem::path directory,
                           const std::vector<std::string>& assignments);

}  // namespace outflank::training
