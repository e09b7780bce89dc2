#include "training/checkpoint/run_directory.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/error.h"
#include "common/files.h"
#include "training/checkpoint/recovery.h"
#include "training/checkpoint/save_files.h"

namespace outflank::training {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSetAside = "set-aside";

std::array<const char*, 2> growing_files(const Game& game) {
  return {RunDirectory::kMetrics, RunDirectory::games_file(game)};
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error) return;
  if (error != std::errc::not_a_directory) throw std::system_error(error, "cannot create " + folder.string());
  throw InputError(fmt::format("cannot create {}: {}", folder.string(), error.message()));
}

void check_is_empty(const fs::path& directory) {
  for (const fs::directory_entry& entry : fs::directory_iterator(directory)) {
    const std::string name = entry.path().filename();
    const bool from_killed_start = name.starts_with(Manifest::kFileName) && name.ends_with(".partial");
    if (from_killed_start || name == "lost+found") continue;
    throw InputError(
        fmt::format("{} holds other files, such as {}, and no run; choose a new or empty --run-dir",
                    directory.string(), name));
  }
}

std::vector<std::string> unneeded_files(const fs::path& directory, const Manifest& current,
                                        const Manifest& previous) {
  std::set<std::string> needed;
  for (const Manifest* const save : {&current, &previous}) {
    for (const std::string& file : save->needed_files()) needed.insert(file);
  }
  for (const Manifest::Checkpoint& checkpoint : current.checkpoints) needed.insert(checkpoint.file);
  std::vector<std::string> files = list_save_files(directory);
  std::erase_if(files, [&](const std::string& file) { return needed.contains(file); });
  return files;
}

// Moves the files to a new folder, and returns that. The manifests and the growing files are copied there,
// since the run goes on with them.
fs::path set_aside(const fs::path& directory, const std::vector<std::string>& files, const Game& game) {
  int number = 1;
  while (fs::exists(directory / kSetAside / std::to_string(number))) ++number;
  fs::path folder = directory / kSetAside / std::to_string(number);
  make_folder(folder);
  const auto [metrics, games] = growing_files(game);
  for (const char* const name : {Manifest::kFileName, Manifest::kPreviousFileName, metrics, games}) {
    if (fs::exists(directory / name)) fs::copy_file(directory / name, folder / name);
  }
  for (const std::string& file : files) fs::rename(directory / file, folder / fs::path(file).filename());
  return folder;
}

}  // namespace

void check_manifests_not_lost(const fs::path& directory) {
  std::error_code ignored;
  std::set<std::string> checkpoints;
  for (const fs::directory_entry& entry : fs::directory_iterator(directory / "checkpoints", ignored)) {
    const fs::path& file = entry.path();
    if (file.filename().string().starts_with("step-") && file.extension() == ".safetensors")
      checkpoints.insert(file);
  }
  if (checkpoints.empty()) return;
  throw InputError(fmt::format(
      "{} has lost both {} and {}, so it cannot be resumed, and is left as it is. A new run can start_from "
      "{}",
      directory.string(), Manifest::kFileName, Manifest::kPreviousFileName, *checkpoints.rbegin()));
}

RunDirectory::RunDirectory(fs::path path, RunConfig config)
    : path_(std::move(path)), config_(std::move(config)) {
  if (std::error_code ignored; !fs::exists(path_, ignored)) return;
  lock();
  if (!Manifest::exists_in(path_)) {
    check_manifests_not_lost(path_);
    check_is_empty(path_);
    return;
  }
  Recovery recovery = find_last_good_state(path_);
  manifest_ = std::move(recovery.current);
  previous_ = std::move(recovery.previous);
  notes_ = std::move(recovery.notes);
  const std::string conflicts = config_.conflicts_with(manifest_.settings());
  if (manifest_.saves > 0 && !conflicts.empty()) {
    throw InputError(
        fmt::format("{} holds a run with {}; choose another --run-dir", path_.string(), conflicts));
  }
  if (manifest_.saves > 0) keep_start_from();
}

// Only a new run starts from a model.
void RunDirectory::keep_start_from() {
  const std::string own = manifest_.settings()["start_from"];
  if (config_.start_from.empty()) config_.start_from = own;
  if (as_recorded(config_.start_from) == own) return;
  throw InputError(fmt::format(
      "{} holds a run that started from {}, so start_from={} cannot act; choose another --run-dir",
      path_.string(), own.empty() ? "nothing" : own, config_.start_from));
}

void RunDirectory::lock() {
  if (!lock_.emplace(path_).acquire())
    throw InputError(fmt::format("another process is training in {}", path_.string()));
}

void RunDirectory::restore(RunState& state) const {
  if (manifest_.saves > 0) read_save(path_, manifest_, state);
}

void RunDirectory::begin(const Machine& machine, std::map<std::string, Extent> inputs,
                         const WarmUp& warm_up) {
  if (!lock_) {
    make_folder(path_);
    lock();
    check_is_empty(path_);  // another process may have been quicker
  }
  manifest_.config = config_.values();
  if (!config_.defaults.empty()) manifest_.defaults = config_.defaults;
  manifest_.inputs = std::move(inputs);
  manifest_.warm_up = warm_up;
  std::erase_if(manifest_.machines, [&](const Machine& earlier) {
    return earlier.games == machine.games && earlier.steps == machine.steps;  // it left no work
  });
  if (manifest_.machines.empty() || !manifest_.machines.back().is_like(machine))
    manifest_.machines.push_back(machine);
  if (!Manifest::exists_in(path_)) manifest_.write(path_);  // first, since it marks the directory as a run's
  mend();

  RunConfig repeatable = config_;
  repeatable.threads = machine.threads;
  write_file(path_ / kConfig, repeatable.to_yaml());
  write_file(path_ / kVersion, fmt::format("outflank {}\n", machine.version));
}

void RunDirectory::mend() {
  remove_abandoned_files(path_);
  for (const char* const folder : kSaveFolders) {
    make_folder(path_ / folder);
    remove_abandoned_files(path_ / folder);
  }
  // The manifests change after the move, so that a kill between the two leads to the same choice again.
  if (!notes_.empty()) {
    const fs::path folder = set_aside(path_, unneeded_files(path_, manifest_, previous_), config_.game);
    notes_.push_back(
        fmt::format("The run goes on from its save at {} games; what it cannot use is set aside in {}",
                    manifest_.totals.games, folder.string()));
    previous_.write(path_, Manifest::kPreviousFileName);
  }
  for (const char* const name : growing_files(config_.game)) {
    Extent& extent = manifest_.growing_files[name];
    cut_back(path_ / name, extent.bytes);
    extent = extent_of(path_ / name);
  }
  manifest_.write(path_);
}

void RunDirectory::save(const RunState& state, bool last) {
  Manifest next = write_save(path_, manifest_, state, config_.checkpoint, last);
  for (const char* const name : growing_files(config_.game))
    next.growing_files[name] = extent_of(path_ / name, next.growing_files[name]);
  manifest_.write(path_, Manifest::kPreviousFileName);
  next.write(path_);
  previous_ = std::exchange(manifest_, std::move(next));

  std::error_code ignored;  // the next save tries again
  for (const std::string& file : unneeded_files(path_, manifest_, previous_))
    fs::remove(path_ / file, ignored);
}

}  // namespace outflank::training
