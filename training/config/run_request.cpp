#include "training/config/run_request.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/checksum.h"
#include "training/checkpoint/run_directory.h"
#include "training/config/config_file.h"
#include "training/config/shipped_configs.h"

namespace outflank::training {
namespace {

namespace fs = std::filesystem;

// The newest that can be read. What is damaged is named later, when the run is opened.
std::optional<Manifest> saved_manifest(const fs::path& directory) {
  for (const char* const name : {Manifest::kFileName, Manifest::kPreviousFileName}) {
    try {
      Manifest manifest = Manifest::read(directory, name);
      if (manifest.saves > 0) return manifest;
    } catch (const NewerFormat&) {
      throw;
    } catch (const InputError&) {
      continue;
    }
  }
  return std::nullopt;
}

// A run's config.yaml says how many threads it had, so that it can be repeated. But if they were one for each
// core, they are that on the next machine too, unless the user has since named a number.
bool threads_follow_the_machine(const Manifest& run, int threads,
                                const std::vector<std::string>& assignments) {
  const auto names_threads = [](const std::string& text) { return text.starts_with("threads="); };
  return run.settings()["threads"] == "0" && !run.machines.empty() &&
         run.machines.back().threads == threads && std::ranges::none_of(assignments, names_threads);
}

RunConfig load_own_config(const fs::path& run, const std::optional<Manifest>& saved,
                          const std::vector<std::string>& assignments) {
  const fs::path file = run / RunDirectory::kConfig;
  if (!saved) return load_config(file, assignments);
  if (!fs::exists(file)) return load_config({}, assignments, saved->settings());
  return load_config(file, assignments, saved->own_defaults());
}

// A shipped config may change its network's sizes from one release to the next, which must not lock out the
// runs that it began.
RunConfig load_config_for(const Manifest& run, const fs::path& source, std::vector<std::string> assignments) {
  const std::map<std::string, std::string> own = run.own_defaults();
  RunConfig config = load_config(source, assignments, own);
  if (!is_shipped_config(source) || config.model.type != run.settings()["model.type"]) return config;
  for (const auto& [key, value] : own) {
    if (is_model_key(key)) assignments.insert(assignments.begin(), fmt::format("{}={}", key, value));
  }
  return load_config(source, assignments, own);
}

}  // namespace

RunRequest resolve_request(const fs::path& source, fs::path directory,
                           const std::vector<std::string>& assignments) {
  if (source.empty()) throw InputError("CONFIG is empty; name a file, a shipped config or a run directory");
  std::error_code ignored;
  const bool names_run = Manifest::exists_in(source);
  if (!names_run && fs::is_directory(source, ignored)) check_manifests_not_lost(source);
  if (directory.empty()) directory = names_run ? source : "runs" / (source == "-" ? "stdin" : source.stem());

  const fs::path folder = names_run ? source : source.has_parent_path() ? source.parent_path() : ".";
  if (names_run || (source.filename() == RunDirectory::kConfig && Manifest::exists_in(folder))) {
    const std::optional<Manifest> saved = saved_manifest(folder);
    RunConfig config = load_own_config(folder, saved, assignments);
    if (saved && fs::equivalent(folder, directory, ignored) &&
        threads_follow_the_machine(*saved, config.threads, assignments))
      config.threads = 0;
    return {config, directory};
  }
  const std::optional<Manifest> saved = saved_manifest(directory);
  return {saved ? load_config_for(*saved, source, assignments) : load_config(source, assignments), directory};
}

}  // namespace outflank::training
