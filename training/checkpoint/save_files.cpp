#include "training/checkpoint/save_files.h"

#include <fmt/core.h>

#include "common/error.h"

namespace outflank::training {
namespace {

// Replay files are only ever added or dropped whole.
void write_replay(const std::filesystem::path& directory, Manifest& save,
                  const selfplay::ReplayWindow& replay) {
  constexpr std::int64_t kMostRows = 1 << 19;  // bounds the copy that a file is written from
  std::erase_if(save.replay, [&](const Manifest::ReplayFile& entry) { return entry.last <= replay.begin(); });
  save.replay_begin = replay.begin();
  for (std::int64_t first = save.replay.empty() ? replay.begin() : save.replay.back().last;
       first < replay.end();) {
    const std::int64_t last = std::min(first + kMostRows, replay.end());
    const std::string name = fmt::format("replay/positions-{:012}.safetensors", first);
    TensorFile file;
    file.tensors["examples"] = replay.rows(first, last);
    file.save(directory / name);
    save.replay.push_back({name, first, last});
    first = last;
  }
}

// Milestones cover the whole learning curve, and their number grows only with the logarithm of its length.
// The length is in games, or in seconds for a run that plays none.
bool is_milestone(const Manifest& save, double growth) {
  Manifest::Checkpoint last;
  for (const Manifest::Checkpoint& checkpoint : save.checkpoints) {
    if (checkpoint.milestone) last = checkpoint;
  }
  if (growth == 0 || save.totals.steps == 0) return false;
  if (save.totals.games == 0) return save.totals.seconds >= (1 + growth) * last.seconds;
  return static_cast<double>(save.totals.games) >= (1 + growth) * static_cast<double>(last.games);
}

// A copy, so that the run does not depend on a model that may move on or away.
void write_teacher(const std::filesystem::path& directory, Manifest& save, const model::Weights* teacher) {
  if (teacher == nullptr) {
    save.teacher.clear();
  } else if (save.teacher.empty()) {
    save.teacher = fmt::format("state/teacher-{:06}.safetensors", save.saves);
    teacher->file.save(directory / save.teacher);
  }
}

void write_weights(const std::filesystem::path& directory, Manifest& save, const model::Weights& weights,
                   double milestone_growth) {
  const std::string name = Manifest::weights_file(save.totals.steps);
  if (!save.checkpoints.empty() && save.checkpoints.back().file == name) return;  // the same weights
  weights.file.save(directory / name);
  save.checkpoints.push_back(
      {name, save.totals.games, save.totals.seconds, is_milestone(save, milestone_growth)});
}

void forget_old_checkpoints(Manifest& save, std::size_t keep) {
  std::vector<Manifest::Checkpoint> kept;
  std::size_t age = save.checkpoints.size();
  for (const Manifest::Checkpoint& checkpoint : save.checkpoints) {
    if (--age < keep || checkpoint.milestone) kept.push_back(checkpoint);
  }
  save.checkpoints = std::move(kept);
}

// Gives a file's content to `use`, and names the file in any complaint.
template <class Use>
void load_into(const std::filesystem::path& path, Use use) {
  TensorFile file = TensorFile::load(path);
  try {
    use(file);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

bool is_save_file(std::string_view name) {
  const std::size_t number = name.find('-') + 1;
  const std::string_view kind = name.substr(0, number);
  const std::size_t end = name.find_first_not_of("0123456789", number);
  return (kind == "checkpoints/step-" || kind == "replay/positions-" || kind == "state/optimizer-" ||
          kind == "state/games-" || kind == "state/teacher-") &&
         end > number && end < name.size() && name.substr(end) == ".safetensors";
}

}  // namespace

Manifest write_save(const std::filesystem::path& directory, Manifest save, const RunState& state,
                    const CheckpointOptions& options, bool last) {
  ++save.saves;
  save.totals = state.totals;
  save.interval = state.interval;
  state.optimizer.save(directory / save.optimizer_file());
  state.self_play->save().save(directory / save.games_file());
  write_teacher(directory, save, state.teacher.get());
  write_replay(directory, save, state.replay);
  write_weights(directory, save, *state.weights, options.milestone_growth);
  if (last) save.checkpoints.back().milestone = true;
  forget_old_checkpoints(save, options.keep);
  save.record_checksums(directory);
  return save;
}

void read_save(const std::filesystem::path& directory, const Manifest& save, RunState& state) {
  state.totals = save.totals;
  state.interval = save.interval;
  const std::filesystem::path checkpoint = directory / save.checkpoints.back().file;
  model::Weights weights = model::Weights::load(checkpoint);
  if (weights.game != state.weights->game)
    throw InputError(checkpoint.string() + " is for another game than its run");
  *state.weights = std::move(weights);
  if (!save.teacher.empty())
    state.teacher = std::make_shared<const model::Weights>(model::Weights::load(directory / save.teacher));
  state.optimizer = TensorFile::load(directory / save.optimizer_file());
  load_into(directory / save.games_file(), [&](const TensorFile& file) { state.self_play->load(file); });
  state.replay.restart(save.replay_begin);
  for (const Manifest::ReplayFile& entry : save.replay) {
    load_into(directory / entry.file, [&](TensorFile& file) {
      state.replay.restore(std::move(file.tensors["examples"]), entry.first);
      if (state.replay.end() != entry.last)
        throw InputError("it does not hold the positions that the run lists for it");
    });
  }
}

std::vector<std::string> list_save_files(const std::filesystem::path& directory) {
  std::vector<std::string> files;
  for (const char* const folder : kSaveFolders) {
    for (const auto& entry : std::filesystem::directory_iterator(directory / folder)) {
      std::string name = folder / entry.path().filename();
      if (is_save_file(name)) files.push_back(std::move(name));
    }
  }
  return files;
}

}  // namespace outflank::training
