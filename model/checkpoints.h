#pragma once

// As much of a run directory as it takes to find its weights.

#include <filesystem>
#include <string>
#include <vector>

namespace outflank::model {

// The manifest, which names all the files of a run's last save, and that of the save before.
inline constexpr const char* kManifestName = "run.json";
inline constexpr const char* kPreviousManifestName = "run.previous.json";

bool is_run_directory(const std::filesystem::path& directory);

// A manifest's JSON. Throws InputError if the directory holds no run, or if the file fails its checksum or is
// of a newer format (NewerFormat).
std::string read_manifest(const std::filesystem::path& directory, const char* name = kManifestName);

// The weights files that a path stands for, oldest first: a run's kept checkpoints, or else the path itself.
// A live run may prune them at any time, which load.h allows for.
std::vector<std::filesystem::path> weights_files(const std::filesystem::path& model);

}  // namespace outflank::model
