#pragma once

// An exported model's input and outputs (docs/export.md), for evaluators that run someone else's network.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/tensor_file.h"
#include "model/evaluator.h"

namespace outflank::model {

// Writes [batch, planes, size, size].
void write_boards(const Encoding& encoding, const Batch& batch, float* out);

// Contiguous float32 numbers that belong to the caller.
struct ArrayView {
  const float* data;
  std::vector<std::int64_t> shape;
};

// Gives every row its priors, renormalised over the legal moves, and its values. Throws InputError, saying
// what is wrong, unless `policy` is [batch, policy_size] probabilities and `value` is [batch, players] from
// -1 to 1. With two players the value may be the mover's alone: [batch] or [batch, 1].
void read_exported_outputs(const Encoding& encoding, const ArrayView& policy, const ArrayView& value,
                           Batch& batch);

struct OutsideOutputs {
  Tensor policy;
  Tensor value;
};

// Runs a network on [batch, planes, size, size]. Several threads may call it at once. It throws InputError.
using OutsideNetwork = std::function<OutsideOutputs(Tensor& boards)>;

// The network of a TorchScript or ONNX file as a Model, once it has passed a trial. The file's metadata says
// what its value means and which game it plays; `game` is for one that names none. Throws InputError.
Model outside_model(const std::string& file, const std::map<std::string, std::string>& metadata,
                    const std::optional<Game>& game, const OutsideNetwork& network);

}  // namespace outflank::model
