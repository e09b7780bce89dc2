#include "training/checkpoint/recovery.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "common/checksum.h"
#include "common/tensor_file.h"

namespace outflank::training {
namespace {

// Reads a run's files, each once, and notes what is wrong with them.
class Audit {
 public:
  explicit Audit(std::filesystem::path directory) : directory_(std::move(directory)) {}

  std::optional<Manifest> manifest(const char* name) {
    std::optional<Manifest> found;
    passes([&] { found = Manifest::read(directory_, name); });
    return found;
  }

  bool is_sound(const std::string& file) {
    if (!verdicts_.contains(file)) verdicts_[file] = passes([&] { TensorFile::load(directory_ / file); });
    return verdicts_[file];
  }

  // It goes on past a damaged one, so that all are named.
  bool are_sound(const std::vector<std::string>& files) {
    return std::ranges::count_if(files, [&](const std::string& file) { return !is_sound(file); }) == 0;
  }

  [[nodiscard]] bool exists(const std::string& file) const {
    return std::filesystem::exists(directory_ / file);
  }

  std::vector<std::string> notes;

 private:
  template <class Read>
  bool passes(Read read) {
    try {
      read();
      return true;
    } catch (const NewerFormat&) {
      throw;
    } catch (const InputError& error) {
      notes.emplace_back(error.what());
      return false;
    }
  }

  std::filesystem::path directory_;
  std::map<std::string, bool> verdicts_;
};

// The window has no gaps, so it begins after its last damaged file.
void shorten_window(Manifest& save, Audit& audit) {
  for (const Manifest::ReplayFile& entry : save.replay) {
    if (!audit.is_sound(entry.file)) save.replay_begin = entry.last;
  }
  std::erase_if(save.replay,
                [&](const Manifest::ReplayFile& entry) { return entry.last <= save.replay_begin; });
  if (save.replay.empty()) save.totals.examples_owed = 0;  // there is nothing to draw
}

// `saves` are newest first.
std::optional<Recovery> choose_save(const std::vector<Manifest>& saves, Audit& audit) {
  std::vector<Manifest> whole;
  for (const Manifest& save : saves) {
    if (audit.are_sound(save.needed_files())) whole.push_back(save);
  }
  if (!whole.empty()) return Recovery{whole.front(), whole.back()};
  for (Manifest save : saves) {
    if (!audit.are_sound(save.vital_files())) continue;
    shorten_window(save, audit);
    audit.notes.push_back(fmt::format(
        "No save is whole, so the replay window loses its positions before number {}", save.replay_begin));
    return Recovery{save, save};
  }
  return std::nullopt;
}

}  // namespace

Recovery find_last_good_state(const std::filesystem::path& directory) {
  Audit audit(directory);
  std::vector<Manifest> saves;
  if (const auto newest = audit.manifest(Manifest::kFileName)) saves.push_back(*newest);
  if (audit.exists(Manifest::kPreviousFileName)) {
    if (const auto previous = audit.manifest(Manifest::kPreviousFileName)) saves.push_back(*previous);
  }
  std::optional<Recovery> recovery = choose_save(saves, audit);
  if (!recovery) {
    throw InputError(fmt::format(
        "{} has no save to resume, and is left as it is: {}. A new run can start_from any whole checkpoint",
        directory.string(), fmt::join(audit.notes, "; ")));
  }
  std::erase_if(recovery->current.checkpoints, [&](const Manifest::Checkpoint& checkpoint) {
    return !audit.exists(checkpoint.file) || !audit.is_sound(checkpoint.file);
  });
  for (const auto& [name, extent] : recovery->current.growing_files) {
    if (!begins_with(directory / name, extent))
      audit.notes.push_back((directory / name).string() +
                            " has been cut short or altered since it was saved");
  }
  recovery->notes = std::move(audit.notes);
  return *recovery;
}

}  // namespace outflank::training
