#pragma once

// Training data that a player makes: its policy and value for each position of some records.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "common/tensor_file.h"
#include "engine/players/player_spec.h"

namespace outflank::dataset {

struct LabelOptions {
  int threads = 1;
  std::uint64_t seed = 1;
  std::function<void(double done)> progress;  // called now and then, from another thread
};

// Labels each position of the records in which a disc can be placed, the last included, and returns them in
// order, laid out as a replay export. The records must be of one game. Throws InputError if the player gives
// no values or the result would not fit in memory, and engine::Interrupted.
TensorFile label_records(const engine::PlayerSpec& spec, const std::vector<records::Record>& records,
                         const LabelOptions& options, const Interrupt& interrupt);

}  // namespace outflank::dataset
