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

# A plain scancel, and preemption, send SIGTERM to this script and to the ranks, and SIGKILL after the site's
# KillWait. srun would answer a SIGTERM of its own by killing the ranks at once, and the job ends with this script.
# So srun runs as a child, and the script outlasts the signal.
trap : TERM
srun --mpi=pmix --kill-on-bad-exit --cpus-per-task="$SLURM_CPUS_PER_TASK" \
  "${OUTFLANK:-build/release/outflank}" train "$@"
