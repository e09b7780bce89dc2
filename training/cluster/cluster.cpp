#include "training/cluster/cluster.h"

#include <fmt/core.h>

#include <cstdlib>

#include "common/error.h"
#include "training/cluster/mpi_ranks.h"

namespace outflank::training {
namespace {

// As told by Open MPI, by MPICH's and Intel's launchers, or by srun.
long processes_launched() {
  for (const char* const name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const char* const value = std::getenv(name)) return std::strtol(value, nullptr, 10);
  }
  return 1;
}

std::unique_ptr<Ranks> start_job() {
  const long launched = processes_launched();
  if (launched <= 1) return std::make_unique<Ranks>();
  std::unique_ptr<Ranks> ranks = start_mpi();
  if (!ranks) {
    throw InputError(
        fmt::format("{} ranks were launched, but this build has no MPI; see docs/clusters.md", launched));
  }
  if (ranks->count() != launched) {
    ranks->leave();
    throw InputError(
        fmt::format("{} ranks were launched, but {} sees {}; use its own mpirun, or srun --mpi=pmix",
                    launched, mpi_in_use(), ranks->count()));
  }
  return ranks;
}

}  // namespace

Ranks& join_job() {
  // It lasts until the process exits, so that a failure is reported before it brings the job down.
  static const std::unique_ptr<Ranks> ranks = start_job();
  return *ranks;
}

}  // namespace outflank::training
