#include "training/checkpoint/manifest.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "common/checksum.h"
#include "common/files.h"

namespace outflank::report {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Totals, games, steps, simulations, seconds, examples_owed, elo,
                                   checkpoint_seconds)
}  // namespace outflank::report

namespace outflank::training {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Extent, bytes, crc32)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest::Checkpoint, file, games, seconds, milestone)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest::ReplayFile, file, first, last)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest, config, totals, saves, checkpoints, replay, replay_begin,
                                   growing_files)

bool Manifest::exists_in(const std::filesystem::path& directory) {
  return model::is_run_directory(directory);
}

Manifest Manifest::read(const std::filesystem::path& directory, const char* name) {
  const std::string path = (directory / name).string();
  const std::string text = model::read_manifest(directory, name);
  try {
    auto manifest = nlohmann::json::parse(text).get<Manifest>();
    if (manifest.replay_begin >= 0 && (manifest.saves == 0) == manifest.checkpoints.empty()) return manifest;
    throw InputError(path + " is damaged: it contradicts itself");
  } catch (const nlohmann::json::exception& problem) {
    throw InputError(fmt::format("{} is damaged: {}", path, problem.what()));
  }
}

void Manifest::write(const std::filesystem::path& directory, const char* name) const {
  nlohmann::json content = *this;
  content.update(blank_checksum());
  // A path in the config need not be UTF-8.
  std::string text = content.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
  write_checksum(text);
  write_file(directory / name, text);
}

std::string Manifest::optimizer_file() const {
  return fmt::format("state/optimizer-{:06}.safetensors", saves);
}
std::string Manifest::games_file() const { return fmt::format("state/games-{:06}.safetensors", saves); }

std::vector<std::string> Manifest::vital_files() const {
  if (saves == 0) return {};
  return {checkpoints.back().file, optimizer_file(), games_file()};
}

std::vector<std::string> Manifest::needed_files() const {
  std::vector<std::string> files = vital_files();
  for (const ReplayFile& entry : replay) files.push_back(entry.file);
  return files;
}

}  // namespace outflank::training
