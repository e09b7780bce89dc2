#include "training/manifest.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "common/error.h"
#include "common/files.h"

namespace outflank {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Totals, games, steps, simulations, seconds, examples_owed, elo)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest::Checkpoint, file, games, seconds, milestone)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest::ReplayFile, file, first, last)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest, config, totals, saves, checkpoints, replay, replay_begin,
                                   journal_bytes)

namespace {

constexpr int kRunFormat = 1;

}  // namespace

bool Manifest::exists_in(const std::filesystem::path& directory) {
  std::error_code ignored;
  return std::filesystem::exists(directory / kFileName, ignored);
}

Manifest Manifest::read(const std::filesystem::path& directory) {
  if (!exists_in(directory)) {
    throw InputError(fmt::format("{} is not a run directory: it has no {}", directory.string(), kFileName));
  }
  const std::string path = (directory / kFileName).string();
  try {
    const nlohmann::json content = nlohmann::json::parse(read_file(path));
    if (content.at("format") != kRunFormat) throw InputError(path + " was written by a newer Outflank");
    return content.get<Manifest>();
  } catch (const nlohmann::json::exception& error) {
    throw InputError(fmt::format("{} is damaged: {}", path, error.what()));
  }
}

void Manifest::write(const std::filesystem::path& directory) const {
  nlohmann::json content = *this;
  content["format"] = kRunFormat;
  write_file(directory / kFileName, content.dump(2) + "\n");
}

std::vector<std::filesystem::path> weights_files(const std::filesystem::path& model) {
  if (!std::filesystem::is_directory(model)) return {model};
  const Manifest manifest = Manifest::read(model);
  if (manifest.checkpoints.empty()) throw InputError(model.string() + " has no checkpoint yet");
  std::vector<std::filesystem::path> files;
  files.reserve(manifest.checkpoints.size());
  for (const Manifest::Checkpoint& checkpoint : manifest.checkpoints)
    files.push_back(model / checkpoint.file);
  return files;
}

}  // namespace outflank
