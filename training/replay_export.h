#pragma once

#include <cstdint>
#include <filesystem>

#include "common/tensor_file.h"
#include "model/weights.h"

namespace outflank::training {

// The replay window of a run's last save as named tensors, oldest example first; see docs/export.md. The run
// may be live, and `weights` are any of its own. A `newest` above 0 keeps only so many examples. Throws
// InputError if there are none, or too many for the memory.
TensorFile export_replay(const std::filesystem::path& directory, const model::Weights& weights,
                         std::int64_t newest);

}  // namespace outflank::training
