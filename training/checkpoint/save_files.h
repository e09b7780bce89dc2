#pragma once

// A RunState as files, and back.

#include <filesystem>

#include "training/run_state.h"

namespace outflank::training {

// Writes the files of the save that follows `save`, and returns its manifest, which has yet to be written. No
// file that `save` names is touched. `last` makes the checkpoint a milestone.
Manifest write_save(const std::filesystem::path& directory, Manifest save, const RunState& state,
                    const CheckpointOptions& options, bool last);

// Throws InputError, naming the file, if one does not fit the run.
void read_save(const std::filesystem::path& directory, const Manifest& save, RunState& state);

// The files in a run's folders that are named as a save's are. Any others there are the user's.
std::vector<std::string> list_save_files(const std::filesystem::path& directory);

inline constexpr std::array kSaveFolders = {"checkpoints", "replay", "state"};

}  // namespace outflank::training
