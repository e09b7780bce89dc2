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
    attempt([&] { found = Manifest::read(directory_, name); });
    return found;
  }

  // Whether the file is whole, and is the one that this save wrote.
  bool is_sound(const Manifest& save, const std::string& file) {
    const std::optional<Summary>& found = summary(file);
    if (!found) return false;
    if (belongs_to(save, file, *found)) return true;
    note((directory_ / file).string() + " is not the file that the run saved: another has taken its place");
    return false;
  }

  // It goes on past a damaged one, so that all are named.
  bool are_sound(const Manifest& save, const std::vector<std::string>& files) {
    return std::ranges::count_if(files, [&](const std::string& file) { return !is_sound(save, file); }) == 0;
  }

  [[nodiscard]] bool exists(const std::string& file) const {
    return std::filesystem::exists(directory_ / file);
  }

  void note(const std::string& line) {
    if (std::ranges::count(notes, line) == 0) notes.push_back(line);
  }

  std::vector<std::string> notes;

 private:
  struct Summary {
    std::string checksum;
    std::map<std::string, std::string> metadata;
    std::int64_t examples = 0;
  };

  // Nothing if the file is damaged.
  const std::optional<Summary>& summary(const std::string& file) {
    const auto [entry, is_new] = summaries_.try_emplace(file);
    std::optional<Summary>& found = entry->second;
    if (!is_new) return found;
    attempt([&] {
      TensorFile content = TensorFile::load(directory_ / file);
      const std::vector<std::int64_t>& shape = content.tensors["examples"].shape;
      found = {stated_checksum(directory_ / file), content.metadata, shape.empty() ? 0 : shape[0]};
    });
    return found;
  }

  // The first release recorded no checksums, so for its saves only a file of the wrong size or network shows.
  static bool belongs_to(const Manifest& save, const std::string& file, const Summary& found) {
    if (save.checksums.contains(file)) return save.checksums.at(file) == found.checksum;
    const auto replay = std::ranges::find(save.replay, file, &Manifest::ReplayFile::file);
    if (replay != save.replay.end()) return found.examples == replay->last - replay->first;
    return std::ranges::all_of(found.metadata, [&](const auto& entry) {
      return !save.config.contains(entry.first) || save.config.at(entry.first) == entry.second;
    });
  }

  template <class Read>
  void attempt(Read read) {
    try {
      read();
    } catch (const NewerFormat&) {
      throw;
    } catch (const InputError& error) {
      note(error.what());
    }
  }

  std::filesystem::path directory_;
  std::map<std::string, std::optional<Summary>> summaries_;
};

// The window has no gaps, so it begins after its last damaged file.
void shorten_window(Manifest& save, Audit& audit) {
  for (const Manifest::ReplayFile& entry : save.replay) {
    if (!audit.is_sound(save, entry.file)) save.replay_begin = entry.last;
  }
  std::erase_if(save.replay,
                [&](const Manifest::ReplayFile& entry) { return entry.last <= save.replay_begin; });
  if (save.replay.empty()) save.totals.examples_owed = 0;  // there is nothing to draw
}

// `saves` are newest first.
std::optional<Recovery> choose_save(const std::vector<Manifest>& saves, Audit& audit) {
  std::vector<Manifest> whole;
  for (const Manifest& save : saves) {
    if (audit.are_sound(save, save.needed_files())) whole.push_back(save);
  }
  if (!whole.empty()) return Recovery{whole.front(), whole.back()};
  for (Manifest save : saves) {
    if (!audit.are_sound(save, save.vital_files())) continue;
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
  const Manifest chosen = recovery->current;
  std::erase_if(recovery->current.checkpoints, [&](const Manifest::Checkpoint& checkpoint) {
    return !audit.exists(checkpoint.file) || !audit.is_sound(chosen, checkpoint.file);
  });
  for (const auto& [name, extent] : recovery->current.growing_files) {
    if (!begins_with(directory / name, extent))
      audit.notes.push_back((directory / name).string() +
                            " has been cut short or altered since it was saved");
  }
  recovery->current.record_checksums(directory);
  recovery->notes = std::move(audit.notes);
  return *recovery;
}

}  // namespace outflank::training
