#include "training/checkpoint/manifest.h"

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "common/checksum.h"
#include "common/files.h"
#include "training/config/config.h"
#include "training/config/earlier_values.h"

namespace outflank::report {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Totals, games, steps, simulations, seconds, examples_owed, elo,
                                   checkpoint_seconds)
}  // namespace outflank::report

namespace outflank::training {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Extent, bytes, crc32)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest::Checkpoint, file, games, seconds, milestone)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest::ReplayFile, file, first, last)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Machine, games, steps, threads, ranks, device, instructions, version)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WarmUp, step, factor)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(MetricsInterval, games, steps, simulations, seconds,
                                                policy_loss, value_loss, ownership_loss, rate_factor,
                                                selfplay_seconds, learner_seconds, loop_seconds,
                                                serial_seconds, parallel_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Manifest, config, totals, saves, checkpoints, replay,
                                                replay_begin, growing_files, defaults, checksums, inputs,
                                                machines, teacher, warm_up, interval)

bool Machine::is_like(const Machine& other) const {
  return device == other.device && description() == other.description();
}

std::string Machine::description() const {
  return fmt::format("{}{} thread{} ({}, outflank {})", ranks > 1 ? fmt::format("{} ranks of ", ranks) : "",
                     threads, threads == 1 ? "" : "s", instructions, version);
}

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

std::map<std::string, std::string> Manifest::settings() const {
  std::map<std::string, std::string> values = config;
  values.insert(kEarlierValues.begin(), kEarlierValues.end());
  return values;
}

std::map<std::string, std::string> Manifest::own_defaults() const {
  std::map<std::string, std::string> values = settings();
  std::erase_if(values, [](const auto& entry) { return !is_model_key(entry.first); });
  values.insert(defaults.begin(), defaults.end());
  values.insert(kEarlierValues.begin(), kEarlierValues.end());
  return values;
}

void Manifest::record_checksums(const std::filesystem::path& directory) {
  std::vector<std::string> files = needed_files();
  for (const Checkpoint& checkpoint : checkpoints) files.push_back(checkpoint.file);
  const std::map<std::string, std::string> known = std::exchange(checksums, {});
  for (const std::string& file : files)
    checksums[file] = known.contains(file) ? known.at(file) : stated_checksum(directory / file);
}

std::string Manifest::weights_file(std::int64_t steps) {
  return fmt::format("checkpoints/step-{:08}.safetensors", steps);
}

std::string Manifest::optimizer_file() const {
  return fmt::format("state/optimizer-{:06}.safetensors", saves);
}
std::string Manifest::games_file() const { return fmt::format("state/games-{:06}.safetensors", saves); }

std::vector<std::string> Manifest::vital_files() const {
  if (saves == 0) return {};
  std::vector<std::string> files = {checkpoints.back().file, optimizer_file(), games_file()};
  if (!teacher.empty()) files.push_back(teacher);
  return files;
}

std::vector<std::string> Manifest::needed_files() const {
  std::vector<std::string> files = vital_files();
  for (const ReplayFile& entry : replay) files.push_back(entry.file);
  return files;
}

std::string stated_checksum(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  nlohmann::json header;
  stream.seekg(sizeof(std::uint64_t)) >> header;  // it follows its own length
  return header.value("/__metadata__/outflank.crc32"_json_pointer, "");
}

std::string as_recorded(const std::string& text) {
  const std::string json =
      nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return nlohmann::json::parse(json).get<std::string>();
}

}  // namespace outflank::training
