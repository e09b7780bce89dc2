#pragma once

#include <span>

#include "model/torch/network.h"
#include "model/torch/stream.h"

namespace outflank::model {

// Carries positions to a device as bitboards, 24 bytes each on 8x8, and expands them there into the resnet's
// input. It is made and used inside its stream's work.
class DeviceInput {
 public:
  DeviceInput(const Encoding& encoding, int rows, const Stream& stream, at::ScalarType type);

  // Starts the copy. Rows past the batch's end keep whatever they held.
  void send(const Batch& batch) const;

  // As TorchNetwork::encode() gives it, but with channels of zeros up to a multiple of 8, which tensor cores
  // need.
  [[nodiscard]] at::Tensor expand() const;

 private:
  int size_;
  at::Tensor host_bytes_;
  at::Tensor bytes_;

  // An entry of the input is offset + scale * (a byte of the row & mask).
  at::Tensor byte_, mask_, scale_, offset_;
};

// The tensors as a device computes with them: of this type, channels last, and with the stem as wide as
// expand()'s result. Batch norms stay float32. Gradients flow back through this.
TorchTensors for_device(const Network& network, TorchTensors tensors, at::ScalarType type);

}  // namespace outflank::model
