#include "cli/libraries.h"

#include "model/torch/backend.h"
#include "training/cluster/cluster.h"

namespace outflank::cli {

Libraries libraries_in_use() {
  return {.torch = OUTFLANK_TORCH_VERSION, .cuda = model::cuda_in_use(), .mpi = training::mpi_in_use()};
}

std::unique_ptr<model::Backend> backend_for(const std::string& device) {
  return std::make_unique<model::TorchBackend>(model::choose_device(device));
}

}  // namespace outflank::cli
