#!/usr/bin/env bash
# A Slurm job with one rank for each GPU. From the checkout, after building:
#
#   sbatch scripts/train.sbatch configs/gpu.yaml --run-dir runs/big --set stop.seconds=86400
#
# Options before the script's name override those below. Ahead of the time limit Slurm sends SIGTERM, and the
# run saves and stops. Submitting the same command again resumes it, on any number of nodes.
#
#SBATCH --job-name=outflank
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=16
#SBATCH --time=04:00:00
#SBATCH --signal=TERM@120
#SBATCH --requeue
set -euo pipefail

exec srun --mpi=pmix --kill-on-bad-exit --cpus-per-task="$SLURM_CPUS_PER_TASK" \
  "${OUTFLANK:-build/release/outflank}" train "$@"
