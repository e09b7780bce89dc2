#pragma once

// What depends on whether the program has LibTorch. training/libraries.cpp or without_torch.cpp defines it.

#include <memory>
#include <string>

#include "model/load.h"

namespace outflank::cli {

// For --version.
struct Libraries {
  std::string torch;
  std::string cuda;
  std::string mpi;
};

Libraries libraries_in_use();

// What runs models on the device that --device names. Throws InputError if there is no such device.
std::unique_ptr<model::Backend> backend_for(const std::string& device);

}  // namespace outflank::cli
