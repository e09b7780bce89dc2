#pragma once

#include <string>

#include "common/ranks.h"

namespace outflank::training {

// The job that this process is part of. MPI is started only under a launcher, such as mpirun or srun, that
// has started several processes. Throws InputError if one has, and this program cannot join them.
Ranks& join_job();

// For --version: the MPI library, or "none".
std::string mpi_in_use();

}  // namespace outflank::training
