// The parts of system.h that are the same everywhere.

#include "common/system.h"

#include <fmt/core.h>

#include <thread>

#include "common/error.h"

namespace outflank::inline common {

bool PathLock::acquire() const {
  for (int attempt = 0; attempt < 20; ++attempt) {
    if (try_to_acquire()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return false;
}

Invocation Invocation::find(const std::vector<std::string>& words, const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  const fs::path name = words.at(0);
  const fs::path directory = fs::absolute(folder.empty() ? "." : folder);
  std::error_code ignored;
  if (!fs::is_directory(directory, ignored))
    throw InputError(fmt::format("no directory '{}'", folder.string()));

  const bool bare = !name.has_parent_path();
  std::vector<fs::path> places = bare ? program_search_path() : std::vector<fs::path>();
  if (!folder.empty()) places.push_back(directory);
  if (!bare) places.push_back(fs::current_path());
  for (const fs::path& place : places) {
    if (const auto program = runnable_file(directory / place / name))
      return {*program, {words.begin() + 1, words.end()}, directory};
  }
  throw InputError(fmt::format("no program '{}' {}", words[0], bare ? "on the PATH" : "that can be run"));
}

}  // namespace outflank::inline common
