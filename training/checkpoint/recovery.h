#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "training/checkpoint/manifest.h"

namespace outflank::training {

// Where a run goes on from.
struct Recovery {
  Manifest current;                // it names only files that are sound
  Manifest previous;               // a whole save to fall back to later; `current` if there is no other
  std::vector<std::string> notes;  // what was found wrong and what follows from it, a line each
};

// Checks every file of a run, changing none, and picks the first of these that there is:
//   1. the newest save, or else the one before, if it is whole;
//   2. either of them with the end of its replay window only, if nothing else of it is damaged.
// Throws InputError if there is none, and NewerFormat if any file is of a newer format.
Recovery find_last_good_state(const std::filesystem::path& directory);

}  // namespace outflank::training
