#pragma once

// The check that a GPU's fast path computes what its plain one does, on this card and with these libraries.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "model/torch/device.h"
#include "model/weights.h"

namespace outflank::model {

// Tries inference and learning on both paths, in batches of these sizes. Returns `device` if they agree, or
// if it is the CPU. Otherwise it says why on standard error, and returns the device's plain path.
Device check_fast_path(const Device& device, const std::shared_ptr<const Weights>& weights,
                       int inference_rows, int learner_rows);

// Some work, and the numbers that it gives.
using Trial = std::function<std::vector<float>(const Device& device)>;

// How a trial goes wrong on the fast path. Empty if it gives about the same as on the plain one.
std::string fault_of_fast_path(Device device, const Trial& trial);

}  // namespace outflank::model
