#include "model/checkpoints.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "common/checksum.h"
#include "common/files.h"

namespace outflank::model {

namespace fs = std::filesystem;

bool is_run_directory(const fs::path& directory) {
  std::error_code ignored;
  return fs::exists(directory / kManifestName, ignored) ||
         fs::exists(directory / kPreviousManifestName, ignored);
}

std::string read_manifest(const fs::path& directory, const char* name) {
  constexpr std::uintmax_t kMostBytes = 64 << 20;
  if (!is_run_directory(directory))
    throw InputError(
        fmt::format("{} is not a run directory: it has no {}", directory.string(), kManifestName));
  const std::string path = (directory / name).string();
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) throw InputError(fmt::format("cannot read {}: {}", path, error.message()));
  if (size > kMostBytes)
    throw InputError(fmt::format("{} is past the limit of {} MiB", path, kMostBytes >> 20));
  std::string text = read_file(path);
  check_format(text, path);
  if (!checksum_matches(text))
    throw InputError(path + " is damaged or not Outflank's: it has no matching checksum");
  return text;
}

std::vector<fs::path> weights_files(const fs::path& model) {
  std::error_code ignored;
  if (!fs::is_directory(model, ignored)) return {model};
  std::vector<fs::path> files;
  try {
    const nlohmann::json manifest = nlohmann::json::parse(read_manifest(model));
    for (const nlohmann::json& checkpoint : manifest.at("checkpoints")) {
      // The user is free to delete any but the newest.
      if (!files.empty() && !fs::exists(files.back(), ignored)) files.pop_back();
      files.push_back(model / checkpoint.at("file").get<std::string>());
    }
  } catch (const nlohmann::json::exception& problem) {
    throw InputError(fmt::format("{} is damaged: {}", (model / kManifestName).string(), problem.what()));
  }
  if (files.empty()) throw InputError(model.string() + " has no checkpoint yet");
  return files;
}

}  // namespace outflank::model
