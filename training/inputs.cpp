#include "training/inputs.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.h"
#include "dataset/opening_file.h"
#include "training/checkpoint/manifest.h"

namespace outflank::training {
namespace {

template <class Read>
void under_key(const char* key, Read read) {
  try {
    read();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", key, error.what()));
  }
}

}  // namespace

void Inputs::check_unchanged(const std::string& file, const Interrupt& interrupt) {
  const Extent now = extents[as_recorded(file)] = read_extent(file, interrupt);
  const auto then = recorded_.find(as_recorded(file));
  if (interrupt.raised() || then == recorded_.end() || then->second == now) return;
  throw InputError(file +
                   " has changed since the run began. Put the old file back, or to go on with the new one, "
                   "give it another name");
}

void Inputs::read_data(const std::vector<std::string>& files, const Interrupt& interrupt) {
  under_key("data.files", [&] {
    for (const std::string& file : files) check_unchanged(file, interrupt);
    for (const std::string& file : files) notes.push_back(data.add_file(file, interrupt));
  });
  if (data.held_out.size() > 0) notes.push_back(data.separate_held_out());
}

void Inputs::read_openings(const std::string& file) {
  if (file.empty()) return;
  under_key("selfplay.openings", [&] {
    check_unchanged(file, Interrupt());
    openings = dataset::read_opening_file(file, game_);
    notes.push_back(fmt::format("{}: {} openings", file, openings.size()));
  });
}

double data_footprint(const std::vector<std::string>& files, const Game& game) {
  dataset::FileFootprint all;
  under_key("data.files", [&] {
    for (const std::string& file : files) {
      const dataset::FileFootprint own = dataset::estimate_footprint(file, game);
      all = {all.kept + own.kept, std::max(all.passing, own.passing)};
    }
  });
  return all.kept + all.passing;
}

}  // namespace outflank::training
