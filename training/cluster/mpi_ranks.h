#pragma once

#include <memory>

#include "common/ranks.h"

namespace outflank::training {

// Starts MPI. It is null in a build without MPI.
std::unique_ptr<Ranks> start_mpi();

}  // namespace outflank::training
