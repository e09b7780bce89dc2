#!/usr/bin/env bash
# A Slurm job with one rank for each GPU. From the checkout, after building:
#
#   sbatch scripts/train.sbatch configs/gpu.yaml --run-dir runs/big --set stop.seconds=86400
#
# Options before the script's name override those below. Ahead of the time limit Slurm sends SIGUSR1 to the
# ranks, and the run saves and stops. To stop it sooner, use `scancel --signal=USR1 JOB`. Submitting the same
# command again resumes it, on any number of nodes.
#
#SBATCH --job-name=outflank
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=16
#SBATCH --time=04:00:00
#SBATCH --signal=USR1@120
#SBATCH --requeue
set -euo pipefail

# A plain scancel, and preemption, send SIGTERM to the ranks and to this script, and SIGKILL after the site's KillWait.
# The job ends with this script, so it outlasts the signal.
trap '' TERM

# Some sites send SIGTERM on to the script's process group or to its descendants, and srun answers one by killing
# the ranks at once. So srun is neither: it runs in a session of its own, and its status comes back through a pipe.
options=(--mpi=pmix --kill-on-bad-exit --cpus-per-task="$SLURM_CPUS_PER_TASK")
[[ $(srun --help) != *--ignore-signals* ]] || options+=(--ignore-signals=TERM) # since Slurm 26.05
exec 3>&1
# shellcheck disable=SC2016  # the inner shell expands these
status=$(setsid --fork bash -c '"$@" >&3; echo $?' - srun "${options[@]}" "${OUTFLANK:-build/release/outflank}" train "$@")
exit "${status:-1}"
