#include "training/run_directory.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "common/error.h"
#include "common/files.h"

namespace outflank {
namespace {

namespace fs = std::filesystem;

constexpr std::array kFolders = {"checkpoints", "replay", "state"};
constexpr std::array kJournals = {RunDirectory::kMetrics, RunDirectory::kGames};

// A checkpoint is a milestone if the run has played this many times the games of the last one. So milestones
// cover the whole learning curve, and their number grows only with the logarithm of the run's length.
constexpr double kMilestoneGrowth = 1.5;

void check_nothing_in_the_way(const fs::path& directory) {
  std::vector<const char*> names = {RunDirectory::kConfig, RunDirectory::kVersion, RunDirectory::kLog};
  names.insert(names.end(), kFolders.begin(), kFolders.end());
  names.insert(names.end(), kJournals.begin(), kJournals.end());
  for (const char* const name : names) {
    if (!fs::exists(directory / name)) continue;
    throw InputError(
        fmt::format("{} has no {}, and a new run would overwrite its {}; choose another --run-dir",
                    directory.string(), Manifest::kFileName, name));
  }
}

// Gives a file's content to `use`, and names the file in any complaint.
template <class Use>
void load_into(const fs::path& path, Use use) {
  TensorFile file = TensorFile::load(path);
  try {
    use(file);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

}  // namespace

RunDirectory::Lock::Lock(const fs::path& directory) {
  std::error_code error;
  fs::create_directories(directory, error);
  descriptor_ = ::open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor_ < 0) {
    if (!error) error.assign(errno, std::generic_category());
    throw InputError(
        fmt::format("cannot use {} as a run directory: {}", directory.string(), error.message()));
  }
  // A file system that has no locks fails in another way, and is let through.
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    ::close(descriptor_);
    throw InputError(fmt::format("another process is training in {}", directory.string()));
  }
}

RunDirectory::Lock::~Lock() { ::close(descriptor_); }

RunDirectory::RunDirectory(fs::path path, const RunConfig& config)
    : path_(std::move(path)), config_(config), lock_(path_) {
  if (Manifest::exists_in(path_)) {
    manifest_ = Manifest::read(path_);
    check_same_network();
  } else {
    check_nothing_in_the_way(path_);
  }
}

void RunDirectory::check_same_network() const {
  if (manifest_.saves == 0) return;
  for (const auto& [key, value] : config_.values()) {
    const auto saved = manifest_.config.find(key);
    const bool fixed = key.starts_with("game.") || key.starts_with("model.") || key == "seed";
    if (fixed && saved != manifest_.config.end() && saved->second != value) {
      throw InputError(fmt::format("{} holds a run with {} {}, not {}; choose another --run-dir",
                                   path_.string(), key, saved->second, value));
    }
  }
}

fs::path RunDirectory::state_file(std::string_view part) const {
  return path_ / "state" / fmt::format("{:06}-{}.safetensors", manifest_.saves, part);
}

void RunDirectory::restore(RunState& state) const {
  if (manifest_.saves == 0) return;
  state.totals = manifest_.totals;
  *state.weights = Weights::load(weights_files(path_).back());
  state.optimizer = TensorFile::load(state_file("optimizer"));
  load_into(state_file("games"), [&](const TensorFile& file) { state.self_play->load(file); });
  state.replay.restart(manifest_.replay_begin);
  for (const Manifest::ReplayFile& entry : manifest_.replay) {
    load_into(path_ / entry.file,
              [&](TensorFile& file) { state.replay.restore(file.tensors["examples"], entry.first); });
  }
}

void RunDirectory::begin(const std::string& version) {
  manifest_.config = config_.values();
  manifest_.write(path_);
  for (const char* const folder : kFolders) fs::create_directories(path_ / folder);
  write_file(path_ / kConfig, config_.to_yaml());
  write_file(path_ / kVersion, fmt::format("outflank {}\n", version));
  for (const char* const journal : kJournals) {
    append_to_file(path_ / journal, "");
    fs::resize_file(path_ / journal,
                    std::min(manifest_.journal_bytes[journal], fs::file_size(path_ / journal)));
  }
}

void RunDirectory::save(const RunState& state, bool last) {
  ++manifest_.saves;
  manifest_.totals = state.totals;
  state.optimizer.save(state_file("optimizer"));
  state.self_play->save().save(state_file("games"));
  save_replay(state.replay);
  save_weights(state, last);
  for (const char* const journal : kJournals) {
    append_to_file(path_ / journal, "");
    manifest_.journal_bytes[journal] = fs::file_size(path_ / journal);
  }
  const std::vector<fs::path> forgotten = forget_old_checkpoints();

  manifest_.write(path_);

  for (const fs::path& file : forgotten) fs::remove(file);
  remove_unnamed_files();
}

// Replay files are only ever added or dropped whole.
void RunDirectory::save_replay(const ReplayWindow& replay) {
  constexpr std::int64_t kMostRows = 1 << 19;  // bounds the copy that a file is written from
  std::erase_if(manifest_.replay,
                [&](const Manifest::ReplayFile& entry) { return entry.last <= replay.begin(); });
  manifest_.replay_begin = replay.begin();
  for (std::int64_t first = manifest_.replay.empty() ? replay.begin() : manifest_.replay.back().last;
       first < replay.end();) {
    const std::int64_t last = std::min(first + kMostRows, replay.end());
    const std::string name = fmt::format("replay/{:012}.safetensors", first);
    TensorFile file;
    file.tensors["examples"] = replay.rows(first, last);
    file.save(path_ / name);
    manifest_.replay.push_back({name, first, last});
    first = last;
  }
}

void RunDirectory::save_weights(const RunState& state, bool last) {
  const Totals& totals = state.totals;
  const std::string name = fmt::format("checkpoints/step-{:08}.safetensors", totals.steps);
  std::vector<Manifest::Checkpoint>& checkpoints = manifest_.checkpoints;
  if (checkpoints.empty() || checkpoints.back().file != name) {  // the same step means the same weights
    state.weights->file.save(path_ / name);
    double last_milestone = 0;
    for (const Manifest::Checkpoint& checkpoint : checkpoints) {
      if (checkpoint.milestone) last_milestone = static_cast<double>(checkpoint.games);
    }
    checkpoints.push_back(
        {name, totals.games, totals.seconds,
         totals.steps > 0 && static_cast<double>(totals.games) >= kMilestoneGrowth * last_milestone});
  }
  if (last) checkpoints.back().milestone = true;
}

std::vector<fs::path> RunDirectory::forget_old_checkpoints() {
  std::vector<Manifest::Checkpoint> kept;
  std::vector<fs::path> forgotten;
  std::size_t age = manifest_.checkpoints.size();
  for (const Manifest::Checkpoint& checkpoint : manifest_.checkpoints) {
    if (--age < config_.checkpoint.keep || checkpoint.milestone) {
      kept.push_back(checkpoint);
    } else {
      forgotten.push_back(path_ / checkpoint.file);
    }
  }
  manifest_.checkpoints = std::move(kept);
  return forgotten;
}

// Older saves' state and replay files, and whatever a kill left half written. Weights that the manifest does
// not name are left alone: they may be the user's.
void RunDirectory::remove_unnamed_files() const {
  std::set<fs::path> named = {state_file("optimizer"), state_file("games")};
  for (const Manifest::ReplayFile& entry : manifest_.replay) named.insert(path_ / entry.file);
  for (const std::string_view folder : kFolders) {
    for (const fs::directory_entry& entry : fs::directory_iterator(path_ / folder)) {
 const fs::path& file = entry.path();
      const bool stale =
          folder != "checkpoints" && file.extension() == ".safetensors" && !named.contains(file);
      if (stale || file.extension() == ".partial") fs::remove(file);
    }
  }
}

}  // namespace outflank
