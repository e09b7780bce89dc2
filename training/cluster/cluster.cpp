#include "training/cluster/cluster.h"

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>

#include "common/error.h"
#include "common/system.h"
#include "training/cluster/mpi_ranks.h"

namespace outflank::training {
namespace {

// 0 if the variable is not set.
long number_in(const char* variable) {
  const char* const value = std::getenv(variable);
  return value != nullptr ? std::strtol(value, nullptr, 10) : 0;
}

// Every descendant of a task inherits Slurm's variables, such as a command typed in the shell of
// `srun -n 4 --pty bash`. A rank is the task itself, or was started by a script that is a task of an MPI
// step.
bool is_slurm_rank() {
  if (number_in("SLURM_TASK_PID") == own_process_id()) return true;
  const bool interactive = number_in("SLURM_PTY_PORT") != 0 && std::ifstream("/dev/tty").is_open();
  return std::getenv("PMIX_RANK") != nullptr && !interactive;
}

// As told by Open MPI, by MPICH's and Intel's launchers, or by srun.
long processes_launched() {
  for (const char* const variable : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    if (const long count = number_in(variable)) return count;
  }
  return is_slurm_rank() ? number_in("SLURM_STEP_NUM_TASKS") : 1;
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
