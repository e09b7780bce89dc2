#pragma once

// Training data that a player makes: its policy and value for each position of some records.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "engine/players/player_spec.h"

namespace outflank::dataset {

struct LabelOptions {
  std::filesystem::path input;
  std::optional<Game> game;  // without it, that of the first record
  std::filesystem::path output;
  int threads = 1;
  std::uint64_t seed = 1;

  // Called now and then, from another thread. The part that is done is negative if the end is unknown.
  std::function<void(double done)> progress;
};

// Labels each position of the records in which a disc can be placed, the last included, and writes them in
// order, laid out as a replay export. Returns how many there are. Its memory does not grow with the input,
// and a call that is cut short leaves its work in a journal beside the output, from which the next goes on.
//
// Throws InputError if the player gives no values or the records are not all of one game, and
// engine::Interrupted.
std::int64_t label_file(const engine::PlayerSpec& spec, const LabelOptions& options,
                        const Interrupt& interrupt);

}  // namespace outflank::dataset
